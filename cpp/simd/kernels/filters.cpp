#include "simd/target.hpp"
