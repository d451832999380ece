// Which files the bundler may write over.

#include <filesystem>
#include <string>

#include "support/catch.hpp"
#include "support/shell.hpp"

namespace bundle_files_test {

Run bundle(const Shell& shell, const std::string& arguments) {
  return shell.run(program("bundle") + " " + arguments);
}

TEST_CASE("the bundler keeps the user's files, whether it reads them or not", "[bundles]") {
  const Shell shell;
  shell.write("main.cpp", "#include \"rules.hpp\"\n#include \"empty.hpp\"\nint main() {}\n");
  shell.write("rules.hpp", "struct Rules {};\n");
  shell.write("empty.hpp", "");
  shell.write("helper.cpp", "int help() { return 1; }\n");
  REQUIRE(shell.run("ln -s helper.cpp soft && ln empty.hpp hard").status == 0);
  for (const std::string name :
       {"main.cpp", "./rules.hpp", "empty.hpp", "helper.cpp", "soft", "hard"}) {
    CAPTURE(name);
    const std::string before = shell.read(name);
    const Run run = bundle(shell, "main.cpp " + name);
    CHECK(run.status == 2);
    CHECK_CONTAINS(run.err, "would overwrite " + name);
    CHECK(shell.read(name) == before);
  }
  REQUIRE(bundle(shell, "main.cpp out.cpp").status == 0);
  CHECK(bundle(shell, "out.cpp out.cpp").status == 2);
}

TEST_CASE("the bundler writes over an empty file and an earlier bundle", "[bundles]") {
  const Shell shell;
  shell.write("plain.cpp", "int plain;\n");
  shell.write("library.cpp", "#include <winline/options.hpp>\nint library;\n");
  shell.write("out.cpp", "");
  REQUIRE(shell.run("ln -s out.cpp link").status == 0);
  for (const std::string name : {"plain", "library", "plain"}) {
    REQUIRE(bundle(shell, name + ".cpp link").status == 0);
    CHECK_CONTAINS(shell.read("out.cpp"), "int " + name + ";");
  }
  shell.write("out.cpp", "\uFEFF/* The code in namespace winline is under this licence.\r\n*/\r\n");
  CHECK(bundle(shell, "plain.cpp out.cpp").status == 0);
  CHECK_CONTAINS(shell.read("out.cpp"), "int plain;");
}

TEST_CASE("the bundler writes to devices and pipes", "[bundles]") {
  const Shell shell;
  shell.write("main.cpp", "int main() {}\n");
  const std::string text = bundle(shell, "main.cpp").out;
  CHECK_CONTAINS(text, "int main() {}\n");
  CHECK(bundle(shell, "main.cpp /dev/stdout | cat").out == text);
  CHECK(shell.run("echo first && " + program("bundle") + " main.cpp /dev/stdout").out ==
        "first\n" + text);
  CHECK(bundle(shell, "main.cpp /dev/null").status == 0);
}

TEST_CASE("a failed bundle leaves the old output", "[bundles]") {
  const Shell shell;
  shell.write("main.cpp", "int main() {}\n");
  REQUIRE(shell.run("mkdir to && " + program("bundle") + " main.cpp to/out.cpp").status == 0);
  const std::string old = shell.read("to/out.cpp");
  shell.write("main.cpp", "#include \"missing.hpp\"\n");
  CHECK(bundle(shell, "main.cpp to/out.cpp").status == 2);
  shell.write("main.cpp", "// " + std::string(5000, '.'));
  const Run full =
      shell.run("trap '' XFSZ && ulimit -f 1 && " + program("bundle") + " main.cpp to/out.cpp");
  CHECK_CONTAINS(full.err, "cannot write");
  CHECK(shell.read("to/out.cpp") == old);
  CHECK(shell.run("ls -A to").out == "out.cpp\n");
}

}  // namespace bundle_files_test
