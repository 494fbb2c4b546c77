cmake_minimum_required(VERSION 3.20)
project(fernface LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)

find_package(Threads REQUIRED)
find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)

include_directories(cpp)
include_directories(SYSTEM third_party/eigen third_party/xsimd)
if(MSVC)
  # Standard rules for templates and lambdas, and room for the sections of Eigen's and pybind11's.
  add_compile_options(/permissive- /Zc:lambda /bigobj /utf-8)
else()
  add_compile_options(-Wall -Wextra -fno-math-errno)
endif()

file(GLOB sources CONFIGURE_DEPENDS cpp/*/*.cpp)
file(GLOB kernels CONFIGURE_DEPENDS cpp/simd/kernels/*.cpp)
Python_add_library(_core MODULE WITH_SOABI ${sources})
target_link_libraries(_core PRIVATE pybind11::headers Threads::Threads)
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  # Optimising instrumented pybind11 code takes minutes, and gains nothing.
  file(GLOB bindings cpp/bindings/*.cpp)
  set_source_files_properties(${bindings} PROPERTIES COMPILE_OPTIONS -O0)
endif()

# Builds every kernel for one instruction set. The linker keeps the first copy of an inline
# function that it meets, so the sets are added from the plainest up.
function(add_kernels name)
  add_library(kernels_${name} OBJECT ${kernels})
  target_compile_definitions(kernels_${name} PRIVATE FERNFACE_TARGET_${name})
  target_compile_options(kernels_${name} PRIVATE ${ARGN})
  target_link_libraries(_core PRIVATE kernels_${name})
endfunction()

include(CheckCXXSourceCompiles)
check_cxx_source_compiles("#if !defined(__x86_64__) && (!defined(_M_X64) || defined(_M_ARM64EC))
#error
#endif
int main() {}" FERNFACE_X86)
if(NOT MSVC)
  set(no_vectors -fno-tree-vectorize -fno-tree-slp-vectorize)
endif()
add_kernels(SCALAR ${no_vectors})
if(NOT FERNFACE_X86)
  add_kernels(BASELINE)
elseif(MSVC)
  add_kernels(BASELINE /D__SSE4_2__)
  add_kernels(AVX2 /arch:AVX2)
  add_kernels(AVX512 /arch:AVX512)
else()
  add_kernels(BASELINE -msse4.2)
  add_kernels(AVX2 -mavx2 -mfma)
  # GCC 12 warns about its own AVX-512 headers.
  add_kernels(AVX512 -mavx512f -mavx512cd -mavx512dq -mavx512bw -mavx512vl -mavx512ifma -mavx512vbmi -mfma
              -mavx512vnni $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized> -Wno-uninitialized)
endif()
target_compile_definitions(_core PRIVATE $<$<BOOL:${FERNFACE_X86}>:FERNFACE_X86>)

install(TARGETS _core DESTINATION fernface)
install(FILES third_party/opencv/haarcascade_frontalface_alt2.xml DESTINATION fernface/models)
