#pragma once

// How much more memory a process can take before Linux kills it. An allocation does not tell, as it
// succeeds long after that point.

#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>

#include <winline/detail/numbers.hpp>

namespace winline::detail {

/// What follows the first `label` in a small file, up to the end of its line.
[[gnu::cold, gnu::noinline]] inline std::string text_after(const std::string& path,
                                                           const std::string& label) {
  std::array<char, 8192> bytes{};
  if (std::FILE* const file = std::fopen(path.c_str(), "r")) {
    bytes.at(std::fread(bytes.data(), 1, bytes.size() - 1, file)) = '\0';
    std::fclose(file);
  }
  const std::string text = bytes.data();
  const std::size_t at = text.find(label);
  if (at == std::string::npos) return {};
  return text.substr(at + label.size(), text.find('\n', at + label.size()) - at - label.size());
}

[[gnu::cold, gnu::noinline]] inline std::int64_t number_after(const std::string& path,
                                                              const char* label,
                                                              std::int64_t otherwise) {
  const std::string text = text_after(path, label);
  char* end = nullptr;
  const std::int64_t number = std::strtoll(text.c_str(), &end, 10);
  return end != text.c_str() ? number : otherwise;
}

/// The names of one version of control groups, by which a container is limited.
struct ControlGroups {
  const char *controller, *mount, *limit, *usage, *cache;
};

/// In bytes, or `infinity` where the system does not say. Tests give another `root`.
[[gnu::cold, gnu::noinline]] inline std::int64_t free_memory(const std::string& root = "") {
  const std::string machine = root + "/proc/meminfo";
  const std::int64_t kilobytes = number_after(machine, "MemAvailable:", -1);
  if (kilobytes < 0) return infinity;
  std::int64_t least = 1024 * (kilobytes + number_after(machine, "SwapFree:", 0));
  constexpr std::array versions{
      ControlGroups{"0::", "", "/memory.max", "/memory.current", "inactive_file "},
      ControlGroups{":memory:", "/memory", "/memory.limit_in_bytes", "/memory.usage_in_bytes",
                    "total_inactive_file "}};
  for (const ControlGroups& names : versions) {
    // Each group above the process's own may have a limit too.
    std::string group = text_after(root + "/proc/self/cgroup", names.controller);
    for (group += '/'; group.find('/') != std::string::npos;) {
      group.resize(group.rfind('/'));
      std::string folder = root + "/sys/fs/cgroup";
      folder.append(names.mount).append(group);
      const std::int64_t limit = number_after(folder + names.limit, "", infinity);
      if (limit >= infinity / 2) continue;
      const std::int64_t room = limit - number_after(folder + names.usage, "", 0) +
                                number_after(folder + "/memory.stat", names.cache, 0);
      if (room < least) least = room;
    }
  }
  return least;
}

}  // namespace winline::detail
