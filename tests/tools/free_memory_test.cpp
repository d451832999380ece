// What Linux says is free, from files like those of a machine and of both kinds of container.

#include <filesystem>
#include <string>

#include <winline/detail/platform/free_memory.hpp>

#include "support/catch.hpp"
#include "support/shell.hpp"

TEST_CASE("free memory is the least that the machine and each control group leave") {
  const Shell shell;
  const auto put = [&](const std::string& name, const std::string& text) {
    std::filesystem::create_directories(shell.path_of(name).parent_path());
    shell.write(name, text);
  };
  const auto bytes = [&] { return winline::detail::free_memory(shell.path_of("").string()); };
  CHECK(bytes() == winline::detail::infinity);
  put("proc/meminfo", "MemTotal:  9000 kB\nMemAvailable:   800 kB\nSwapFree:  200 kB\n");
  CHECK(bytes() == 1'024'000);

  put("proc/self/cgroup", "4:memory:/old\n0::/jobs/one\n");
  put("sys/fs/cgroup/jobs/one/memory.max", "max\n");
  CHECK(bytes() == 1'024'000);
  put("sys/fs/cgroup/jobs/memory.max", "900000\n");
  put("sys/fs/cgroup/jobs/memory.current", "500000\n");
  put("sys/fs/cgroup/jobs/memory.stat", "anon 1\ninactive_file 100000\n");
  CHECK(bytes() == 500'000);

  // Inside a container, the group's own folder is mounted as the top one.
  put("sys/fs/cgroup/memory/memory.limit_in_bytes", "300000\n");
  put("sys/fs/cgroup/memory/memory.usage_in_bytes", "100000\n");
  CHECK(bytes() == 200'000);
}
