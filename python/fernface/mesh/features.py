"""Key points beyond the landmarks: moles, wrinkles and other marks."""

import numpy as np

from fernface._support.arrays import Ints
from fernface._support.runtime import import_opencv
from fernface.image import ImageLike, as_image

# The edge thresholds are quantiles of the gradient's magnitude, so that contrast does not matter.
_WEAK, _STRONG = 0.7, 0.85
_PREWITT = np.array([[-1, 0, 1]] * 3, np.float32)


def keypoints(image: ImageLike) -> dict[str, Ints]:
    """Find key points beyond the landmarks, such as moles and wrinkles.

    Parameters
    ----------
    image : path, array or PIL image
        The image, in RGB or grey.

    Returns
    -------
    dict of str to ndarray of shape (N, 2)
        The (x, y) pixels of the centres of "mser" regions, of "canny" edges and of "prewitt" edges, each
        with the strongest gradient first.

    Raises
    ------
    ValueError
        If the image is smaller than 3 x 3 pixels.
    ImportError
        If OpenCV does not load.

    Examples
    --------
    >>> import fernface as ff
    >>> sorted(ff.mesh.keypoints("photo.jpg"))
    ['canny', 'mser', 'prewitt']
    """
    cv2 = import_opencv("Finding key points")
    pixels = np.ascontiguousarray(as_image(image))
    if min(pixels.shape[:2]) < 3:
        raise ValueError(f"image: expected at least 3 x 3 pixels, got {pixels.shape[1]} x {pixels.shape[0]}")
    grey = cv2.GaussianBlur(
        pixels if pixels.ndim == 2 else cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), (0, 0), 1
    )
    gradient = cv2.magnitude(*(cv2.filter2D(grey, cv2.CV_32F, kernel) for kernel in (_PREWITT, _PREWITT.T)))
    weak, strong = np.maximum(np.quantile(gradient[::2, ::2], [_WEAK, _STRONG]), 6).tolist()
    # Canny's Sobel filter has 4/3 the gain of Prewitt's.
    canny = cv2.Canny(grey, weak * 4 / 3, strong * 4 / 3, L2gradient=True)
    _, boxes = cv2.MSER_create(3, 8, max(9, grey.size // 50)).detectRegions(grey)
    boxes = np.array(boxes, np.intp).reshape(-1, 4)
    found = {
        "mser": boxes[:, :2] + boxes[:, 2:] // 2,
        "canny": np.argwhere(canny)[:, ::-1],
        "prewitt": np.argwhere(gradient > strong)[:, ::-1],
    }
    return {name: at[np.argsort(-gradient[at[:, 1], at[:, 0]], kind="stable")] for name, at in found.items()}
