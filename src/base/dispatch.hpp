// Run-time dispatch over Highway's targets. Include it before any Highway header.
// Highway's own dispatch lives in its shared library, whose version 1.0.3 calibrates a timer when it is loaded. That
// takes longer than most of our questions, so only the headers are used, and the choice of target is made here.
#pragma once

#include <array>

#include "base/simd_target.hpp"

#define HWY_IS_DEBUG_BUILD 0  // its assertions are in that library too

#if defined(__x86_64__) && !defined(HWY_COMPILE_ONLY_STATIC)

#define HWY_DISABLED_TARGETS (~(HWY_AVX3 | HWY_AVX2 | HWY_SSE4 | HWY_EMU128 | HWY_SCALAR))
/// The build of `kernel` for simd_target().
#define GRIDREACH_DISPATCH(kernel)                                                                    \
  ::gridreach::detail::choose_kernel(&HWY_STATIC_DISPATCH(kernel), {nullptr, HWY_CHOOSE_SSE4(kernel), \
                                                                    HWY_CHOOSE_AVX2(kernel), HWY_CHOOSE_AVX3(kernel)})

#else

#if defined(__wasm__)
// Highway's WebAssembly target has no doubles; the compiler auto-vectorises these loops.
#define HWY_COMPILE_ONLY_EMU128
#elif !defined(HWY_COMPILE_ONLY_STATIC)
#define HWY_COMPILE_ONLY_STATIC
#endif
#define GRIDREACH_DISPATCH(kernel) HWY_STATIC_DISPATCH(kernel)

#endif

namespace gridreach::detail {

template <class Kernel>
Kernel choose_kernel(Kernel baseline, const std::array<Kernel, 4>& by_target) {
  const Kernel chosen = by_target[static_cast<std::size_t>(simd_target())];
  return chosen != nullptr ? chosen : baseline;
}

}  // namespace gridreach::detail
