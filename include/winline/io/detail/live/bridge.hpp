#pragma once

// All that passes between a live page's script and its engine. page/engine.js is the other end.

#include <cstdint>
#include <exception>
#include <stdexcept>
#include <string>
#include <string_view>

#ifdef __EMSCRIPTEN__
#include <emscripten.h>
#endif

#include <winline/io/detail/text.hpp>

namespace winline::detail::live {

struct Request {
  std::string_view question;
  std::string_view path;  ///< the index of each move so far in its list, as in "0.3.1"
  double effort = 0;      ///< in seconds, or for "dabble" in states
  std::uint32_t seed = 0;
};

/// The part of an engine that the script can call without knowing the type of the game.
class Answerer {
 public:
  /// Returns JSON that lasts until the next call. If the rules throw, it has only an "error".
  const std::string& ask(const Request& request) {
    try {
      last_ = answer(request);
    } catch (const std::exception& error) {
      last_ = joined({R"({"error":)", in_json(joined({"an exception says: ", error.what()})), "}"});
    }
    return last_;
  }

 protected:
  ~Answerer() = default;

 private:
  virtual std::string answer(const Request& request) = 0;

  std::string last_;
};

#ifdef __EMSCRIPTEN__

// NOLINTBEGIN
inline void show_progress(std::int64_t states) {
  EM_ASM({ Module.progress($0); }, double(states));
}

/// Leaves `main` by a trap. No handler can catch one (WebAssembly's proposal on exception handling,
/// "Traps"), so no destructor runs, and later calls find the stack as it is now.
[[noreturn]] inline void hand_over(Answerer& engine) {
  EM_ASM({ Module.answerer = $0; }, &engine);
  __builtin_trap();
}

extern "C" EMSCRIPTEN_KEEPALIVE inline const char* winline_ask(Answerer* engine,
                                                               const char* question,
                                                               const char* path, double effort,
                                                               std::uint32_t seed) {
  return engine->ask({question, path, effort, seed}).c_str();
}
// NOLINTEND

#else

inline void show_progress(std::int64_t /*states*/) {}

[[noreturn]] inline void hand_over(Answerer& /*engine*/) {
  throw std::logic_error(
      "winline: live_page runs only in a page, so build this program with winline_add_live_page");
}

#endif

}  // namespace winline::detail::live
