#pragma once

namespace winline::detail {

/// Refers to a function object, which must outlive it. Code that takes one is compiled once, and
/// not again for each lambda.
template <class Returned, class... Argument>
class Callback {
 public:
  template <class Function>
  Callback(const Function& function)  // NOLINT(*-explicit-*)
      : function_(&function), call_(&call<Function>) {}

  Returned operator()(Argument... arguments) const { return call_(function_, arguments...); }

 private:
  template <class Function>
  static Returned call(const void* function, Argument... arguments) {
    return (*static_cast<const Function*>(function))(arguments...);
  }

  const void* function_;
  Returned (*call_)(const void*, Argument...);
};

/// Calls a function when it goes out of scope, also by an exception.
template <class Function>
class AtExit {
 public:
  explicit AtExit(Function function) : function_(function) {}
  AtExit(const AtExit&) = delete;
  AtExit& operator=(const AtExit&) = delete;
  ~AtExit() { function_(); }

 private:
  Function function_;
};

}  // namespace winline::detail
