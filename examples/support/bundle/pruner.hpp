#pragma once

// Leaves out of the library what a program does not need.

#include <algorithm>
#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "outline.hpp"
#include "probe.hpp"

namespace bundle {

class Pruner {
 public:
  explicit Pruner(Outline code) : code_(std::move(code)), kept_(code_.words.size(), true) {}

  /// Drops what the compiler never instantiated, and the checks that it has passed.
  void drop_unreached(const std::set<std::size_t>& reached) {
    for (const Declaration& function : code_.declarations) {
      if (function.sort == Sort::function && function.body != 0 && !reached.contains(function.body))
        drop(function.span);
    }
    for (std::size_t i = 0; i < kept_.size(); ++i) {
      if (code_.is(i, "static_assert")) drop({i, code_.next_of(i, ";")});
    }
    for (const Fork& fork : forks_in(code_)) {
      const bool takes_then = reached.contains(fork.then_mark());
      // The judge's types may have other sizes than ours.
      const bool is_portable = count({fork.start, fork.then.first}, "sizeof") == 0;
      if (kept_[fork.start] && is_portable && takes_then != reached.contains(fork.else_mark()))
        straighten(fork, takes_then);
    }
  }

  /// Drops the declarations that neither the user's words nor the rest of the library name.
  void drop_unnamed(const std::set<std::string>& users_words) {
    for (std::size_t before = 0; before != std::size_t(std::ranges::count(kept_, true));) {
      before = std::size_t(std::ranges::count(kept_, true));
      drop_idle_calls();
      drop_unused_locals();
      drop_unused_members();
      const std::vector<bool> live = live_declarations(users_words);
      for (std::size_t i = 1; i < live.size(); ++i) {
        if (!live[i]) drop(code_.declarations[i].span);
      }
    }
  }

  std::vector<Word> words() {
    tidy_scopes();
    std::vector<Word> words;
    for (std::size_t i = 0; i < kept_.size(); ++i) {
      if (const std::size_t end = after_filler(i); kept_[i] && end > i) {
        pass_lead(i, end);
        drop({i, end - 1});
      }
      if (kept_[i]) words.push_back(code_.words[i]);
    }
    return words;
  }

 private:
  using Sort = Declaration::Sort;

  void drop(Span span) {
    std::fill(kept_.begin() + std::ptrdiff_t(span.first),
              kept_.begin() + std::ptrdiff_t(span.last + 1), false);
  }
  void pass_lead(std::size_t from, std::size_t to) {
    code_.words[to].lead = code_.words[from].lead;
  }

  std::size_t previous(std::size_t i) const {
    while (i > 1 && !kept_[i - 1]) --i;
    return i > 0 ? i - 1 : 0;
  }
  std::size_t next(std::size_t i) const {
    while (i + 1 < kept_.size() && !kept_[i + 1]) ++i;
    return i + 1;
  }
  int count(Span span, const std::string& word) const {
    int found = 0;
    for (std::size_t i = span.first; i <= span.last; ++i)
      found += int{kept_[i] && code_.is(i, word)};
    return found;
  }
  bool starts_statement(std::size_t i) const { return code_.is_any(previous(i), "{};"); }
  std::size_t end_of_block(std::size_t i) const { return code_.next_of(i, ")]}"); }

  /// Skips what a single file can do without: hints, `inline`, and `std::` before a type of C's.
  std::size_t after_filler(std::size_t i) const {
    static const std::set<std::string> types{"size_t", "int64_t", "uint64_t", "uint32_t"};
    if (code_.is(i, "std") && types.contains(code_.words[i + 3].text)) return i + 3;
    if (code_.is(i, "inline") && code_.is(i + 1, "constexpr")) return i + 1;
    const bool matters = code_.is(i + 2, "no_unique_address") || code_.is(i + 2, "noreturn") ||
                         code_.is(i + 5, "flatten") || code_.is(i + 5, "noinline");
    return code_.is_attribute(i) && !matters ? code_.partner[i] + 1 : i;
  }

  /// Replaces an `if constexpr` by the one branch that is ever taken.
  void straighten(const Fork& fork, bool takes_then) {
    Span branch = takes_then ? fork.then : Span{fork.then.last + 2, fork.last};
    const bool stands_alone = starts_statement(fork.start);
    if (!takes_then && fork.last == fork.then.last) {
      if (code_.is(previous(fork.start), "else")) drop({previous(fork.start), fork.last});
      if (stands_alone) drop({fork.start, fork.last});
      return;
    }
    drop({fork.start, branch.first - 1});
    if (branch.last < fork.last) drop({branch.last + 1, fork.last});
    if (stands_alone && code_.is(branch.first, "{")) {
      kept_[branch.first++] = kept_[branch.last--] = false;
      for (std::size_t i = branch.first; i <= branch.last; ++i) code_.words[i].shift(-2);
    } else {
      pass_lead(fork.start, branch.first);
    }
    if (!stands_alone) return;
    std::size_t last_statement = branch.first;
    while (code_.statement_end(last_statement) < branch.last)
      last_statement = code_.statement_end(last_statement) + 1;
    if (code_.is(last_statement, "return")) drop({fork.last + 1, end_of_block(fork.last + 1) - 1});
  }

  /// Statements such as `budget.tick();`, where a plain twin, a hint or a check does nothing.
  void drop_idle_calls() {
    std::map<std::string, bool> is_idle;
    for (const Declaration& function : code_.declarations) {
      if (function.sort != Sort::function || function.body == 0 || !kept_[function.body]) continue;
      const bool is_hint = function.name.starts_with("prefetch") ||
                           function.name.starts_with("check_") ||
                           code_.declarations[function.parent].name.starts_with("Plain");
      is_idle.try_emplace(function.name, is_hint).first->second &=
          code_.is(next(function.body), "}");
    }
    for (std::size_t i = 3; i + 1 < kept_.size(); ++i) {
      if (!kept_[i] || !code_.is_any(i - 1, ".>:") || !code_.is(i + 1, "(")) continue;
      const std::size_t first = code_.is(i - 1, ".") ? i - 2 : i - 3;  // or before -> or ::
      if (is_idle[code_.words[i].text] && starts_statement(first))
        drop({first, code_.next_of(i, ";")});
    }
  }

  void drop_unused_locals() {
    for (const Declaration& function : code_.declarations) {
      if (function.sort != Sort::function || function.body == 0) continue;
      for (std::size_t i = function.body; i < function.span.last; ++i) {
        const bool is_idle = code_.is(i, "constexpr") ||
                             (code_.is(i, "using") && code_.is(i + 2, "=")) ||
                             code_.is(i + 2, "maybe_unused");
        if (!kept_[i] || !is_idle || !starts_statement(i)) continue;
        const std::string& name = code_.words[code_.next_of(i, "=;") - 1].text;
        if (count({i, end_of_block(i)}, name) == 1) drop({i, code_.next_of(i, ";")});
      }
    }
  }

  /// Those that are private, and at most initialized.
  void drop_unused_members() {
    std::set<std::string> used_by_friends;
    for (std::size_t i = 1; i < kept_.size(); ++i) {
      if (kept_[i] && code_.is_any(i - 1, ".>") && code_.words[i].lead.empty())
        used_by_friends.insert(code_.words[i].text);
    }
    for (const Declaration& member : code_.declarations) {
      if (member.sort != Sort::data || !member.name.ends_with('_') || !kept_[member.span.first])
        continue;
      if (used_by_friends.contains(member.name)) continue;
      const Span type = code_.declarations[member.parent].span;
      std::vector<std::size_t> initializers;
      for (std::size_t i = type.first; i < type.last; ++i) {
        if (kept_[i] && code_.is(i, member.name) && code_.is(i + 1, "(") &&
            code_.is(previous(i), ",") && code_.is_any(code_.partner[i + 1] + 1, ",{"))
          initializers.push_back(i);
      }
      if (count(type, member.name) > 1 + std::ssize(initializers)) continue;
      drop(member.span);
      for (const std::size_t i : initializers) drop({previous(i), code_.partner[i + 1]});
    }
  }

  bool is_in_detail(const Declaration& declaration) const {
    const Declaration& parent = code_.declarations[declaration.parent];
    return parent.sort == Sort::space && parent.name.ends_with("detail");
  }

  /// A namespace within `detail` is reached only through its own name, which is returned. For any
  /// other namespace the name is empty.
  static std::string qualifier_of(const Declaration& space) {
    const bool is_within = space.name.find("detail::") != std::string::npos;
    return is_within ? space.name.substr(space.name.rfind(':') + 1) : "";
  }

  std::vector<bool> live_declarations(const std::set<std::string>& users_words) const {
    const std::vector<Declaration>& all = code_.declarations;
    std::vector<bool> live(all.size());
    std::set<std::string> named{"", "static_assert"};
    live[0] = true;
    for (bool grown = true; std::exchange(grown, false);) {
      for (std::size_t i = 1; i < all.size(); ++i) {
        const Declaration& one = all[i];
        if (live[i] || !live[one.parent] || !kept_[one.span.first]) continue;
        const bool is_field = one.sort == Sort::data && all[one.parent].sort == Sort::type &&
                              count(one.span, "static") == 0;
        const bool user_names = users_words.contains(one.name) &&
                                (!is_in_detail(one) || users_words.contains("detail"));
        const std::string name = one.sort == Sort::space ? qualifier_of(one) : one.name;
        if (!is_field && !user_names && !named.contains(name)) continue;
        live[i] = grown = true;
        const std::size_t last = one.sort <= Sort::type && one.body != 0 ? one.body : one.span.last;
        for (std::size_t j = one.span.first; j <= last; ++j) {
          if (kept_[j] && code_.words[j].kind == Kind::word) named.insert(code_.words[j].text);
        }
      }
    }
    return live;
  }

  /// Drops empty namespaces and sections, joins neighbouring namespaces, and spaces declarations.
  void tidy_scopes() {
    const std::vector<Declaration>& all = code_.declarations;
    for (std::size_t i = all.size(); i-- > 1;) {
      if (all[i].sort == Sort::space && next(all[i].body) == all[i].span.last) drop(all[i].span);
    }
    std::map<std::size_t, const Declaration*> ending_at;
    for (const Declaration& one : all) {
      if (&one == all.data() || !kept_[one.span.first] || all[one.parent].sort != Sort::space)
        continue;
      const Declaration* const neighbour = ending_at[previous(one.span.first)];
      if (one.span.first == 0 || (one.body != 0 && !code_.is(previous(one.span.first), "{")))
        code_.words[one.span.first].lead = "\n\n";
      if (one.sort != Sort::space) continue;
      ending_at[one.span.last] = &one;
      if (neighbour != nullptr && neighbour->name == one.name)
        drop({neighbour->span.last, one.body});
    }
    for (std::size_t i = 0; i < kept_.size(); ++i) {
      const auto is_label = [&](std::size_t at) {
        return (code_.is(at, "private") || code_.is(at, "protected") || code_.is(at, "public")) &&
               code_.is(at + 1, ":");
      };
      if (kept_[i] && is_label(i) && (code_.is(next(i + 1), "}") || is_label(next(i + 1))))
        drop({i, i + 1});
    }
  }

  Outline code_;
  std::vector<bool> kept_;
};

}  // namespace bundle
