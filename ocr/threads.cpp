#include <dlfcn.h>

#include <opencv2/core/utility.hpp>

extern "C" void sudokulens_serial_opencv(void) { cv::setNumThreads(0); }

// Not every Tesseract links OpenMP, so the function is looked up, not linked.
extern "C" void sudokulens_serial_openmp(void) {
  static const auto set_levels =
      reinterpret_cast<void (*)(int)>(dlsym(RTLD_DEFAULT, "omp_set_max_active_levels"));
  if (set_levels != nullptr) set_levels(0);
}
