// WebAssembly has one block of memory, which grows up to the limit that web/CMakeLists.txt sets.
#include "os/memory.hpp"

#include <emscripten/heap.h>
#include <malloc.h>

#include <algorithm>
#include <cstdlib>
#include <new>

namespace gridreach::os {

void* allocate(std::size_t bytes, std::size_t alignment) {
  void* memory = memalign(std::max(alignment, alignof(std::max_align_t)), bytes);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

void release(void* memory) noexcept { std::free(memory); }

void release_free_memory() {}

void use_huge_heap() {}

std::uint64_t memory_limit() { return emscripten_get_heap_max(); }

std::uint64_t container_limit(const std::filesystem::path& /*root*/) { return UINT64_MAX; }

std::uint64_t memory_in_use() { return mallinfo().uordblks; }

std::uint64_t peak_memory() { return 0; }

}  // namespace gridreach::os
