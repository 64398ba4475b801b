#include "os/memory.hpp"

#if __has_include(<malloc.h>)
#include <malloc.h>
#endif
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <new>

namespace gridreach::os {

constexpr std::size_t huge_page = std::size_t{2} << 20;

void* allocate(std::size_t bytes, std::size_t alignment) {
  void* memory = nullptr;
  if (bytes < huge_page / 2) {
    bytes = std::max(bytes, alignment);
    memory = alignment > alignof(std::max_align_t) ? std::aligned_alloc(alignment, bytes) : std::malloc(bytes);
  } else {
    // Faulting in 4 KiB pages would take longer than most questions do.
    const std::size_t whole = (bytes + huge_page - 1) / huge_page * huge_page;
    memory = std::aligned_alloc(huge_page, whole);
#ifdef MADV_HUGEPAGE
    if (memory != nullptr) madvise(memory, whole, MADV_HUGEPAGE);
#endif
  }
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

void release(void* memory) noexcept { std::free(memory); }

void release_free_memory() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

void use_huge_heap() {
#if defined(M_MMAP_THRESHOLD) && defined(MADV_HUGEPAGE)
  constexpr std::size_t size = 14 * huge_page;
  mallopt(M_MMAP_THRESHOLD, size + 2 * huge_page);
  mallopt(M_TRIM_THRESHOLD, 2 * size);
  void* heap = std::malloc(size);
  if (heap == nullptr) return;
  const std::size_t lead = -reinterpret_cast<std::uintptr_t>(heap) % huge_page;
  madvise(static_cast<char*>(heap) + lead, size - huge_page, MADV_HUGEPAGE);
  // Keeps the memory before the first huge page, so that nothing else is allocated there, and frees the rest.
  [[maybe_unused]] static const void* const kept = std::realloc(heap, lead + 1);
#endif
}

std::uint64_t memory_limit() {
  auto limit = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit cap{};
    if (getrlimit(resource, &cap) == 0) limit = std::min<std::uint64_t>(limit, cap.rlim_cur);
  }
  return std::min(limit, container_limit());
}

}  // namespace gridreach::os
