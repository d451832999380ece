// The .slc format: XML, with a <Level> for each level, and in that an <L> for each row.

#include <memory>
#include <new>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include <expat.h>

#include "collection.hpp"

namespace sokoban {
namespace {

class SlcParser {
 public:
  /// Rows are ASCII, and any byte is Latin-1. So titles pass, whichever code page they are in.
  explicit SlcParser(std::int64_t first_line)
      : parser_(XML_ParserCreate("ISO-8859-1"), XML_ParserFree), first_line_(first_line) {
    if (!parser_) throw std::bad_alloc();
    XML_SetUserData(parser_.get(), this);
    XML_SetElementHandler(
        parser_.get(),
        [](void* self, const char* name, const char** /*attributes*/) { of(self).open(name); },
        [](void* self, const char* name) { of(self).close(name); });
    XML_SetCharacterDataHandler(parser_.get(), [](void* self, const char* text, int size) {
      of(self).text_.append(text, std::size_t(size));
    });
  }
  SlcParser(const SlcParser&) = delete;
  SlcParser& operator=(const SlcParser&) = delete;

  /// Passes on the levels that `text` completes, once Expat has returned: `use` may throw.
  void feed(std::string_view text, bool is_last, const UseDrawing& use) {
    const auto status = XML_Parse(parser_.get(), text.data(), int(text.size()), int{is_last});
    for (const Drawing& drawing : std::exchange(finished_, {})) use(drawing);
    if (status != XML_STATUS_ERROR) return;
    throw winline::InputError("line " + std::to_string(line()) + ": the XML is broken: " +
                              XML_ErrorString(XML_GetErrorCode(parser_.get())));
  }

 private:
  static SlcParser& of(void* self) { return *static_cast<SlcParser*>(self); }

  std::int64_t line() const {
    return first_line_ - 1 + std::int64_t(XML_GetCurrentLineNumber(parser_.get()));
  }

  void open(std::string_view name) {
    if (name == "Level") finish_loose_rows();
    text_.clear();
  }

  void close(std::string_view name) {
    if (name == "L") {
      for (Row& row : rows_of(text_, line())) drawing_.push_back(std::move(row));
    } else if (name == "Level") {
      if (drawing_.empty()) drawing_.push_back({"", line(), "a <Level> must have rows in <L>"});
      finished_.push_back(std::exchange(drawing_, {}));
    } else if (name == "LevelCollection" || name == "SokobanLevels") {
      finish_loose_rows();
    }
  }

  void finish_loose_rows() {
    if (drawing_.empty()) return;
    drawing_.front().fault = "rows in <L> must be in a <Level> of their own";
    finished_.push_back(std::exchange(drawing_, {}));
  }

  std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser_;
  std::int64_t first_line_;
  std::string text_;
  Drawing drawing_;
  std::vector<Drawing> finished_;
};

}  // namespace

void read_slc(const std::string& first_line, winline::Reader& reader, const UseDrawing& use) {
  SlcParser parser(reader.line_number());
  for (std::optional<std::string> text = first_line; text; text = reader.line(longest_line))
    parser.feed(*text + "\n", false, use);
  parser.feed("", true, use);
}

}  // namespace sokoban
