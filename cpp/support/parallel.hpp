#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <exception>
#include <future>
#include <vector>

namespace fernface {

// Calls body(i) for every i below count on up to `threads` threads, the caller's among them, and
// rethrows an exception from any. No thread outlives the call, which keeps fork() safe.
template <class Body>
void parallel_for(std::ptrdiff_t count, int threads, const Body& body) {
  std::atomic<std::ptrdiff_t> next{0};
  const auto work = [&] {
    try {
      for (std::ptrdiff_t i = next++; i < count; i = next++) body(i);
    } catch (...) {
      next = count;
      throw;
    }
  };
  std::vector<std::future<void>> helpers;
  for (std::ptrdiff_t t = 1; t < std::min<std::ptrdiff_t>(threads, count); ++t) {
    helpers.push_back(std::async(std::launch::async, work));
  }
  work();
  for (auto& helper : helpers) helper.get();
}

}  // namespace fernface
