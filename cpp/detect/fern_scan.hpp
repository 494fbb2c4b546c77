// A soft cascade (Bourdev and Brandt 2005) of ferns, run on every window of an image pyramid. Each fern adds
// a vote to a window's score, and after each group of ferns the windows below a minimum score are rejected. A
// test compares two shifted rows, so one vector serves up to 64 neighbouring windows.
#pragma once

#include "detect/cells.hpp"
#include "fern/classifier.hpp"
#include "image/octaves.hpp"

namespace fernface::detect {

struct ScanData {
  std::vector<uint16_t> pairs;      // [ferns][4][2], into a window's pool
  std::vector<int8_t> thresholds;   // [ferns][4]
  std::vector<int8_t> votes;        // [ferns][16]
  std::vector<int16_t> min_scores;  // after each group of ferns

  int ferns() const { return static_cast<int>(thresholds.size()) / fern::kVoteDepth; }
  fern::VotingFern fern(int index) const;
  void add(const fern::VotingFern& fern);
};

// A run of a level's rows. Levels are cut up so that a band stays in the cache and threads can share.
struct Band {
  geometry::Similarity to_photo;
  int width = 0, height = 0;                       // in pixels of the level
  int first_row = 0, end_row = 0, end_column = 0;  // the windows to test, in cells
  int level = 0;
};

struct ScanHit {
  int x = 0, y = 0;                            // in the band's cells
  float centre_x = 0, centre_y = 0, face = 0;  // on the photo; `face` is a height
  int score = 0;
};

// The bands for faces from `min_size` pixels up to a little more than fills the photo, on
// every `stride`th level from `first_level`.
std::vector<Band> plan_bands(int width, int height, double min_size, int first_level = 0, int stride = 1);

class FernScan {
 public:
  explicit FernScan(const ScanData& data);
  // The windows that pass. `cells` is left holding the band.
  std::vector<ScanHit> scan(const image::Octaves& octaves, const Band& band, Cells& cells) const;

 private:
  struct Entry {
    uint8_t plane, y, x;
  };

  std::vector<simd::VotingGroup> groups_;
  std::vector<Entry> entries_;  // two for each test
};

}  // namespace fernface::detect
