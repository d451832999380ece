// The docs show only code that is compiled and run, and only output that it prints.

#include <sstream>
#include <vector>

#include "support/catch.hpp"
#include "support/shell.hpp"

namespace {

std::vector<std::filesystem::path> files_in(const std::string& folder,
                                            const std::string& extension) {
  std::vector<std::filesystem::path> paths(std::filesystem::directory_iterator(in_project(folder)),
                                           {});
  std::erase_if(paths, [&](const auto& path) { return path.extension() != extension; });
  return paths;
}

std::vector<std::string> blocks_in_docs(const std::string& language) {
  std::string docs = read_file(in_project("README.md"));
  for (const auto& page : files_in("docs", ".md")) docs += read_file(page);
  std::vector<std::string> blocks;
  const std::string fence = "```" + language + "\n";
  for (auto at = docs.find(fence); at != std::string::npos; at = docs.find(fence, at)) {
    at += fence.size();
    blocks.push_back(docs.substr(at, docs.find("```", at) - at));
  }
  REQUIRE(!blocks.empty());
  return blocks;
}

std::string unindented(const std::string& text) {
  std::istringstream lines(text);
  std::string result;
  for (std::string line; std::getline(lines >> std::ws, line);) result += line + "\n";
  return result;
}

}  // namespace

TEST_CASE("the code and the output in the docs come from programs that run") {
  std::string sources =
      read_file(in_project("examples/jugs.cpp")) +
      read_file(in_project("examples/refute_greedy.cpp")) +
      read_file(in_project("examples/census.cpp")) +
      read_file(in_project("examples/support/pig.hpp")) +
      read_file(in_project("tests/docs/calculator.hpp")) +
      read_file(in_project("tests/docs/live/noughts.cpp"));  // tests/page plays it
  std::vector<std::string> commands = {
      program("jugs"), program("refute_greedy"),
      program("rogue") + " --explain " + quote(in_project("examples/samples/rogue.in"))};
  for (const auto& snippet : files_in("tests/docs", ".cpp")) {
    sources += read_file(snippet);
    commands.push_back(program("docs_" + snippet.stem().string()));
  }
  std::string outputs;
  for (const std::string& command : commands) {
    CAPTURE(command);
    const Run run = Shell().run(command, "2\n1 100\n7 1000\n");  // the tutorial's input
    CHECK(run.status == 0);
    outputs += run.out;
  }
  for (const std::string& code : blocks_in_docs("cpp")) {
    INFO(code);
    CHECK(contains(unindented(sources), unindented(code)));
  }
  for (const std::string& text : blocks_in_docs("text")) {
    INFO(text);
    CHECK(contains(outputs, text));
  }
}
