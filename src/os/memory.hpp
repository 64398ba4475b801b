// The memory functions that each platform implements. The two hints to the allocator may do nothing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>

namespace gridreach::os {

/// Allocates uninitialised memory, on huge pages if it is large enough to benefit. The size must be a multiple of the
/// alignment.
/// Throws std::bad_alloc.
void* allocate(std::size_t bytes, std::size_t alignment);
void release(void* memory) noexcept;

/// Returns freed memory to the system. The allocator would keep it, in gaps that later arrays may not fit.
void release_free_memory();

/// For a program that runs for milliseconds: serves its first few MiB of ordinary allocations from huge pages.
void use_huge_heap();

/// The most memory that this process can use: the minimum of the machine's memory and any limit on the process or its
/// container.
std::uint64_t memory_limit();
/// The container's limit alone, or UINT64_MAX if there is none. Tests pass a different file system root.
std::uint64_t container_limit(const std::filesystem::path& root = "/");

/// The current and the peak memory usage of this process; 0 if the system does not report it.
std::uint64_t memory_in_use();
std::uint64_t peak_memory();

}  // namespace gridreach::os
