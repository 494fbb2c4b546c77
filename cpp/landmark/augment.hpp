// Data augmentation for the shape cascade: each draw is a newly warped, relit and occluded view of a face.
#pragma once

#include <vector>

#include "image/canvas.hpp"
#include "support/random.hpp"

namespace fernface::landmark {

// Each is a strength, with 0 for none.
struct Augmentation {
  float roll = 1;
  float turn = 1;         // a mock yaw and pitch
  float deformation = 1;  // stretch, shear and smooth local changes
  float lighting = 1;     // with blur and noise
  float occlusion = 1;
};

// Borrowed images, all grey or all RGB.
struct TrainingSet {
  int points = 0;
  std::vector<image::View> images;
  std::vector<float> shapes;             // [images][points][2]
  std::vector<int> mirror;               // empty if faces may not be mirrored
  std::vector<image::View> backgrounds;  // without faces
  Augmentation augmentation;

  const float* shape(int face) const { return &shapes[2 * static_cast<size_t>(points) * face]; }
  int size() const { return static_cast<int>(images.size()); }
  void validate() const;
};

class Augmenter {
 public:
  explicit Augmenter(const TrainingSet& set) : set_(set) {}

  // These replace the view. A background gets some face's shape, to give starts a place and a size.
  void draw_face(int face, Random& random);
  void draw_background(Random& random);

  const image::View& view() const { return view_; }
  const std::vector<float>& shape() const { return shape_; }

 private:
  void draw(const image::View& source, const image::Box& box, const float* shape, Random& random);

  const TrainingSet& set_;
  image::Canvas canvas_;
  image::View view_;
  std::vector<float> shape_;
};

}  // namespace fernface::landmark
