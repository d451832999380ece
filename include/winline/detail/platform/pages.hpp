#pragma once

// All of the searches' system calls. Without them every block comes from operator new.

#include <cstddef>

#include <winline/detail/edition.hpp>

// The thread sanitizer cannot follow mremap.
#if defined(WINLINE_PORTABLE) || !defined(__linux__) || defined(__SANITIZE_THREAD__)
#define WINLINE_NO_PAGES
#elif defined(__has_feature)
#if __has_feature(thread_sanitizer)
#define WINLINE_NO_PAGES
#endif
#endif

#ifndef WINLINE_NO_PAGES
#include <sys/mman.h>
#endif

namespace winline::detail {

inline constexpr std::size_t huge_page = std::size_t{2} << 20;

#ifdef WINLINE_NO_PAGES
inline constexpr bool can_map_pages = false;
inline void* remap_pages(void* /*old*/, std::size_t /*old_size*/, std::size_t /*size*/) {
  return nullptr;
}
inline void unmap_pages(void* /*pages*/, std::size_t /*size*/) {}
#else
inline constexpr bool can_map_pages = true;

/// Extends a mapping, or makes one, with zeroed pages and no copying. Null if the system refuses.
inline void* remap_pages(void* old, std::size_t old_size, std::size_t size) {
  void* pages = old != nullptr
                    ? mremap(old, old_size, size, MREMAP_MAYMOVE)
                    : mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
  if (pages == MAP_FAILED) return nullptr;
  madvise(pages, size, MADV_HUGEPAGE);
  return pages;
}

inline void unmap_pages(void* pages, std::size_t size) { munmap(pages, size); }
#endif

}  // namespace winline::detail
