#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace winline::detail {

/// The first few hundred integer keys of a search, which for many searches are all of them. It
/// allocates nothing, and it has no cache miss to hide, so plain probing beats vector code.
class TinySet {
 public:
  static constexpr std::size_t capacity = 256;

  // NOLINTNEXTLINE(*-member-init, *-equals-default): a slot is read only once it is marked as used
  TinySet() {}

  /// True if the key was absent.
  bool insert(std::uint64_t key) {
    auto at = std::size_t(key * 0x9E3779B97F4A7C15U >> 55);
    for (; used_[at]; at = (at + 1) % slots) {
      if (keys_[at] == key) return false;
    }
    used_[at] = true;
    keys_[at] = key;
    return true;
  }

  template <class Use>
  void for_each(Use use) const {
    for (std::size_t at = 0; at < slots; ++at) {
      if (used_[at]) use(keys_[at]);
    }
  }

 private:
  static constexpr std::size_t slots = 512;

  std::array<bool, slots> used_{};
  std::array<std::uint64_t, slots> keys_;
};

}  // namespace winline::detail
