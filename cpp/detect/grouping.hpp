// Merges the windows that a cascade accepts, by the rule of OpenCV's detectMultiScale.
#pragma once

#include <vector>

namespace fernface::detect {

struct Window {
  int x = 0, y = 0, width = 0, height = 0;
  int count = 1;  // of the windows merged into this one
};

// Links windows whose sides all lie within a fifth of their size, and gives the mean of each group of
// at least `min_count`, largest count first. A group inside a stronger one is dropped.
std::vector<Window> group_windows(std::vector<Window> windows, int min_count);

}  // namespace fernface::detect
