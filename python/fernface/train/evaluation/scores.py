"""How well scores name people or tell them apart."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from fernface._support.arrays import Bools, Floats, Ints
from fernface._support.files import StrPath
from fernface.train.evaluation.plots import chart


@dataclass(frozen=True, eq=False)
class Identification:
    """The result of closed-set identification.

    Attributes
    ----------
    ranks : (N,) int array
        The rank of each probe's true person, from 1. A tie counts against it.
    people : int
        The number of people to choose from.
    separation : float
        d', the distance between the mean genuine and impostor scores in pooled standard deviations.
    """

    ranks: Ints
    people: int
    separation: float

    @classmethod
    def of(cls, scores: Floats, classes: ArrayLike, truth: ArrayLike) -> Identification:
        """Rank any classifier's scores.

        Parameters
        ----------
        scores : (N, people) or (N,) float array
            Higher is more alike. One column is a decision function for two people, positive for the second.
        classes : array_like
            The person of each column.
        truth : (N,) array_like
            The person in each probe.

        Returns
        -------
        Identification
            The ranks.

        Raises
        ------
        ValueError
            If a probe's person is not among `classes`.
        """
        scores = np.column_stack([-scores, scores]) if scores.ndim == 1 else scores
        own = np.asarray(truth)[:, None] == np.asarray(classes)
        if not own.any(axis=1).all():
            raise ValueError(
                f"'{np.asarray(truth)[own.any(axis=1).argmin()]}' has probes but no training photo"
            )
        ranks = (scores >= scores[own][:, None]).sum(axis=1)  # a tie counts against
        return cls(ranks, own.shape[1], d_prime(scores[own], scores[~own]))

    def accuracy(self, rank: int = 1) -> float:
        """The identification rate at a rank.

        Parameters
        ----------
        rank : int, default 1
            How many of the best-scoring people may hold the true one.

        Returns
        -------
        float
            The percentage of probes for which they do.
        """
        return 100 * float((self.ranks <= rank).mean())

    def summary(self) -> dict[str, Any]:
        """The main figures.

        Returns
        -------
        dict
            The counts "people" and "probes", the percentages "rank_1" and "rank_5", and "d_prime".
        """
        figures = {"rank_1": self.accuracy(), "rank_5": self.accuracy(5), "d_prime": self.separation}
        return {"people": self.people, "probes": len(self.ranks), **_rounded(figures)}

    def plot(self, path: StrPath) -> None:
        """Save the cumulative match characteristic, up to rank 50.

        Parameters
        ----------
        path : str or path
            The picture to write. Its ending chooses the format.

        Raises
        ------
        ImportError
            Without the ``plot`` extra.
        """
        ranks = range(1, min(self.people, 50) + 1)
        with chart(path, xlabel="Rank", ylabel="Probes identified, %", xlim=(0.5, ranks[-1] + 0.5)) as axes:
            axes.plot(ranks, [self.accuracy(rank) for rank in ranks], marker=".")
            axes.locator_params(axis="x", integer=True)


@dataclass(frozen=True, eq=False)
class Verification:
    """The result of verifying N pairs.

    Parameters
    ----------
    scores : (N,) float array
        Higher is more alike.
    same : (N,) bool array
        Whether each pair is of one person.
    folds : (N,) int array
        Each pair's fold for cross-validation.

    Raises
    ------
    ValueError
        Unless there are two folds or more, and pairs of both kinds.
    """

    scores: Floats
    same: Bools
    folds: Ints

    def __post_init__(self) -> None:
        if len(set(self.folds.tolist())) < 2 or self.same.all() or not self.same.any():
            raise ValueError("verification needs two folds or more, and pairs of both kinds")

    def fold_accuracies(self) -> Floats:
        """Cross-validate the threshold, as LFW's protocol does.

        Returns
        -------
        float array
            Each fold's accuracy in percent, at the threshold that is best on the other folds.
        """
        accuracies = []
        for fold in np.unique(self.folds):
            held = self.folds == fold
            order = np.argsort(self.scores[~held])
            scores, same = self.scores[~held][order], self.same[~held][order]
            # Raising the threshold past a pair gains one if it is of two people, and else loses one.
            best = int(np.where(same, -1, 1).cumsum().argmax())
            threshold = scores[best : best + 2].mean()
            accuracies.append(100 * ((self.scores[held] > threshold) == self.same[held]).mean())
        return np.array(accuracies)

    def summary(self) -> dict[str, Any]:
        """The main figures.

        Returns
        -------
        dict
            The count "pairs"; "accuracy" and its "standard_error" over the folds, in percent; "auc", the area
            under the ROC curve; and "d_prime".
        """
        from sklearn.metrics import roc_auc_score

        accuracies = self.fold_accuracies()
        figures = {
            "accuracy": accuracies.mean(),
            "standard_error": accuracies.std(ddof=1) / np.sqrt(len(accuracies)),
            "auc": roc_auc_score(self.same, self.scores),
            "d_prime": d_prime(self.scores[self.same], self.scores[~self.same]),
        }
        return {"pairs": len(self.scores), **_rounded(figures)}

    def plot(self, path: StrPath) -> None:
        """Save the receiver operating characteristic.

        Parameters
        ----------
        path : str or path
            The picture to write. Its ending chooses the format.

        Raises
        ------
        ImportError
            Without the ``plot`` extra.
        """
        from sklearn.metrics import roc_curve

        false, true, _ = roc_curve(self.same, self.scores)
        labels = {"xlabel": "Pairs of strangers accepted", "ylabel": "Pairs of one person accepted"}
        with chart(path, xscale="log", ylim=(0, 1.01), **labels) as axes:
            axes.plot(np.maximum(false, 0.5 / (~self.same).sum()), true)


def d_prime(genuine: Floats, impostor: Floats) -> float:
    """The gap between the two means, in pooled standard deviations."""
    return float(
        (genuine.mean() - impostor.mean()) / np.sqrt((genuine.var() + impostor.var()) / 2).clip(1e-12)
    )


def _rounded(figures: dict[str, Any]) -> dict[str, float]:
    return {name: round(float(value), 4) for name, value in figures.items()}
