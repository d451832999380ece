// Turns a source file into one file to paste into a judge.

#include <cstddef>
#include <exception>
#include <fstream>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

#include "support/bundle/abbreviator.hpp"
#include "support/bundle/extract.hpp"
#include "support/bundle/inliner.hpp"
#include "support/bundle/writer.hpp"

namespace {

using namespace bundle;

constexpr std::size_t short_limit = 50'000;

constexpr auto help = R"(usage: bundle [OPTION...] SOURCE [OUTPUT]

Writes SOURCE as one file, with your own headers and as much of winline as it needs. Your code stays
as it is, and the library keeps its names and indentation. Without OUTPUT it prints the file.

  -I FOLDER   also look for your headers there
  -D NAME     define a macro, such as LOCAL, so that the includes under its #ifdef are followed
  --shorten   strip the library's spacing and, above 50000 bytes, abbreviate its names
)";

struct Request {
  std::vector<std::string> paths, macros;
  std::vector<fs::path> folders;
  bool shorten = false;
};

Request parse(const std::vector<std::string>& words) {
  Request request;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    const auto value = [&] {
      if (word.size() == 2 && ++i == words.size())
        throw std::runtime_error(word + " needs a value");
      return word.size() == 2 ? words[i] : word.substr(2);
    };
    if (word == "--shorten") {
      request.shorten = true;
    } else if (word.starts_with("-I")) {
      request.folders.emplace_back(value());
    } else if (word.starts_with("-D")) {
      request.macros.push_back(value());
    } else if (word.starts_with('-')) {
      throw std::runtime_error("unknown option " + word + "; --help lists the options");
    } else {
      request.paths.push_back(word);
    }
  }
  return request;
}

std::string licence_notice() {
  std::istringstream licence(read_text(WINLINE_SOURCE_DIR "/LICENSE"));
  std::string notice = "/* The code in namespace winline is under this licence.\n";
  for (std::string line; std::getline(licence, line);) notice += line.empty() ? "" : line + "\n";
  return notice + "*/\n";
}

std::string shortened(const std::string& before, const std::string& library,
                      const std::string& after) {
  std::vector<Piece> pieces{{{Kind::literal, before}, false}};
  for (Token& token : Lexer(library).tokens()) pieces.push_back({std::move(token), true});
  pieces.push_back({{Kind::literal, "\n" + after}, false});
  const std::string notice = licence_notice();
  return notice + Abbreviator(strip(pieces)).fit(short_limit - size_with_crlf(notice));
}

void write_bundle(const Request& request) {
  const std::vector<std::string>& paths = request.paths;
  if (paths.size() == 2 && fs::exists(paths[1]) && fs::exists(paths[0]) &&
      fs::equivalent(paths[0], paths[1])) {
    throw std::runtime_error("OUTPUT would overwrite SOURCE");
  }
  Program program = Inliner(request.folders, request.macros).run(paths[0]);
  std::string text = program.after;
  if (!program.library_headers.empty()) {
    const std::string library = library_for(program);
    text = request.shorten ? shortened(program.before, library, program.after)
                           : licence_notice() + program.before + library + program.after;
  }
  std::ofstream file;
  if (paths.size() == 2) file.open(paths[1], std::ios::binary);
  if (!((paths.size() == 2 ? file : std::cout) << text << std::flush)) {
    throw std::runtime_error("cannot write the output");
  }
  if (text.find("#include <fmt/") != std::string::npos) {
    program.notes.emplace_back("this program includes fmt, which a judge will not have");
  }
  if (size_with_crlf(text) > short_limit && !request.shorten) {
    program.notes.emplace_back(
        "if that is too large for the judge, and its rules allow it, try --shorten");
  }
  std::cerr << "bundle: " << text.size() << " bytes, or " << size_with_crlf(text)
            << " with CRLF line ends\n";
  for (const std::string& note : program.notes) std::cerr << "bundle: " << note << '\n';
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  if (std::ranges::count(arguments, "--help") > 0) {
    std::cout << help;
    return 0;
  }
  try {
    const Request request = parse(arguments);
    if (request.paths.empty() || request.paths.size() > 2) {
      std::cerr << help;
      return 2;
    }
    write_bundle(request);
  } catch (const std::exception& error) {
    std::cerr << "bundle: " << error.what() << '\n';
    return 2;
  }
}
