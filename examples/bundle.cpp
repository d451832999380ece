// Turns a source file into one file to paste into a judge.

#include <cstddef>
#include <exception>
#include <fstream>
#include <iostream>
#include <random>
#include <sstream>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "support/bundle/abbreviator.hpp"
#include "support/bundle/extract.hpp"
#include "support/bundle/inliner.hpp"
#include "support/bundle/writer.hpp"

namespace {

using namespace bundle;

constexpr std::size_t short_limit = 50'000;

/// Every bundle starts with one of these lines, by which it is told from the user's own files.
constexpr std::string_view licence_heading =
    "/* The code in namespace winline is under this licence.";
constexpr std::string_view plain_heading = "// Written by winline's bundler.";

constexpr auto help = R"(usage: bundle [OPTION...] SOURCE [OUTPUT]

Writes SOURCE as one file, with your own headers and as much of winline as it needs. Your code stays
as it is, and the library keeps its names and indentation. Without OUTPUT it prints the file.
An OUTPUT that exists must be empty or an earlier bundle. There is only one SOURCE.

  -I FOLDER   also look for your headers there
  -D NAME     define a macro, such as LOCAL, so that the includes under its #ifdef are followed
  --shorten   strip the library's spacing and, above 50000 bytes, abbreviate its names
  --hash-only keep a memo's states in a hash table, which is shorter but slower on dense states
)";

struct Request {
  std::vector<std::string> paths, macros;
  std::vector<fs::path> folders;
  bool shorten = false;
  bool has_tiles = true;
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
    } else if (word == "--hash-only") {
      request.has_tiles = false;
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
  std::string notice = std::string(licence_heading) + "\n";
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

/// The file may be standard output under another name, which the shell has opened already.
bool is_standard_output(const fs::path& path) {
  std::error_code unknown;
  return fs::equivalent(path, "/dev/stdout", unknown);
}

void require_replaceable(const fs::path& output, const Program& program) {
  if (!fs::is_regular_file(output)) return;
  const auto is_output = [&](const fs::path& file) { return fs::equivalent(file, output); };
  if (std::ranges::any_of(program.files, is_output))
    throw std::runtime_error("OUTPUT would overwrite " + output.string() +
                             ", which is part of the program");
  if (fs::is_empty(output) || is_standard_output(output)) return;
  std::string first;
  std::getline(std::ifstream(output, std::ios::binary), first);
  if (first.starts_with("\xEF\xBB\xBF")) first.erase(0, 3);
  if (first.starts_with(licence_heading) || first.starts_with(plain_heading)) return;
  throw std::runtime_error("OUTPUT would overwrite " + output.string() +
                           ", which is not an earlier bundle. If it is a source, #include it from "
                           "SOURCE; if not, remove it or name another OUTPUT");
}

bool write(std::ofstream file, const std::string& text) {
  file << text;
  file.close();
  return !file.fail();
}

/// A file is replaced only once all of the text is written, so that a failure leaves the old one.
bool save(const fs::path& output, const std::string& text) {
  if (is_standard_output(output)) return bool(std::cout << text << std::flush);
  const fs::file_status old = fs::status(output);
  // A device, a pipe or a link to nothing has no text to lose, and must stay what it is.
  if (!fs::is_regular_file(old) && fs::exists(fs::symlink_status(output)))
    return write(std::ofstream(output, std::ios::binary), text);
  if (fs::exists(old) && !std::ofstream(output, std::ios::app)) return false;  // it is read-only
  const fs::path target = fs::weakly_canonical(output);
  const fs::path draft =
      target.parent_path() / (".bundle-" + std::to_string(std::random_device{}()));
  std::error_code error;
  if (write(std::ofstream(draft, std::ios::binary), text)) {
    if (fs::exists(old)) fs::permissions(draft, old.permissions(), error);
    fs::rename(draft, target, error);
    if (!error) return true;
  }
  fs::remove(draft, error);
  return false;
}

void write_bundle(const Request& request) {
  const std::vector<std::string>& paths = request.paths;
  Program program = Inliner(request.folders, request.macros).run(paths[0]);
  if (paths.size() == 2) require_replaceable(paths[1], program);
  std::string text = std::string(plain_heading) + "\n" + program.after;
  if (!program.library_headers.empty()) {
    const std::string library = library_for(program, request.has_tiles);
    text = request.shorten ? shortened(program.before, library, program.after)
                           : licence_notice() + program.before + library + program.after;
  }
  if (!(paths.size() == 2 ? save(paths[1], text) : bool(std::cout << text << std::flush))) {
    throw std::runtime_error("cannot write the output");
  }
  if (text.find("#include <fmt/") != std::string::npos) {
    program.notes.emplace_back("this program includes fmt, which a judge will not have");
  }
  if (size_with_crlf(text) > short_limit && !request.shorten) {
    program.notes.emplace_back(
        "if that is too large for the judge, try --hash-only or, if its rules allow it, --shorten");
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
