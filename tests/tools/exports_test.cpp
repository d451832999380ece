// How single values stand in exports, and where exports go.

#include <cmath>
#include <filesystem>
#include <fstream>
#include <limits>
#include <random>
#include <stdexcept>
#include <string>

#include <winline/io/destination.hpp>
#include <winline/io/detail/fields_json.hpp>

#include "support/cases.hpp"
#include "support/catch.hpp"

namespace exports_tests {

std::string json_of(const auto& value) {
  std::string json;
  winline::detail::append_fields(json, value);
  return json;
}

std::string csv_of(const auto& value) {
  return winline::detail::joined({winline::detail::datum_of(value).csv()});
}

TEST_CASE("characters of any width are UTF-8 text") {
  CHECK(json_of(std::tuple(L'é', U'😀', u'瓦', u8'a', U'"')) == R"(["é","😀","瓦","a","\""])");
  CHECK(json_of(std::tuple(std::wstring(L"é😀"), std::u16string(u"😀<"), std::u8string(u8"瓦"))) ==
        R"(["é😀","😀\u003c","瓦"])");
  CHECK(json_of(std::tuple(char32_t{0x110000}, char8_t{200})) == R"(["1114112","200"])");
  CHECK(json_of(std::u16string{u'a', char16_t{0xD800}}) == R"(["a","55296"])");
  CHECK(winline::describe(std::u32string(U"瓦莉拉")) == "瓦莉拉");
  CHECK(winline::describe(std::array{u'a', u'\0'}) == "[97, 0]");
  CHECK(csv_of(L'=') == "\"'=\"");
}

TEST_CASE("an integer keeps all its digits, also in a spreadsheet") {
  CHECK(csv_of(999'999'999'999'999) == "999999999999999");
  CHECK(csv_of(-999'999'999'999'999) == "-999999999999999");
  CHECK(csv_of(1'000'000'000'000'001) == "\"'1000000000000001\"");
  CHECK(csv_of(INT64_MIN) == "\"'-9223372036854775808\"");
  CHECK(csv_of(UINT64_MAX) == "\"'18446744073709551615\"");
  CHECK(csv_of(1 / 3.0) == "0.3333333333333333");
  CHECK(json_of(std::tuple(UINT64_MAX, INT64_MIN)) ==
        "[18446744073709551615,-9223372036854775808]");
}

TEST_CASE("a real that is not finite is a word, and no other is") {
  using Wide = std::numeric_limits<long double>;
  CHECK(json_of(std::tuple(Wide::infinity(), -HUGE_VALF, Wide::quiet_NaN())) ==
        R"(["infinity","-infinity","no value"])");
  CHECK(json_of(Wide::max()).starts_with("1."));
}

TEST_CASE("a destination takes whatever names a file") {
  namespace fs = std::filesystem;
  struct Scratch {
    fs::path path;
    operator fs::path() const { return path; }  // NOLINT(*-explicit-*)
  };
  const fs::path path =
      fs::temp_directory_path() / ("winline-" + std::to_string(std::random_device()()));
  const auto check = [&](const winline::Destination& destination) {
    destination.write([](std::ostream& out) { out << "abc"; });
    CHECK(fs::file_size(path) == 3);
    fs::remove(path);
  };
  check(path);
  check(path.string());
  check(path.string().c_str());
  check(std::string_view(path.string()));
  check(path.u16string());
  check(path.u8string());
  check(fs::directory_entry(path));
  check(Scratch{path});
}

TEST_CASE("a write that fails leaves the old file, and no draft") {
  namespace fs = std::filesystem;
  const fs::path folder =
      fs::temp_directory_path() / ("winline-" + std::to_string(std::random_device()()));
  fs::create_directory(folder);
  const winline::Destination file(folder / "file");
  const auto give_up = [](std::ostream& out) {
    out << "half" << std::flush;
    throw std::out_of_range("no more");
  };
  CHECK_THROWS_AS(file.write(give_up), std::out_of_range);
  CHECK(fs::is_empty(folder));

  file.write([](std::ostream& out) { out << "old"; });
  CHECK_THROWS_AS(file.write(give_up), std::out_of_range);
  CHECK_THROWS_AS(file.write([](std::ostream& out) { out.setstate(std::ios::badbit); }),
                  std::system_error);
  fs::permissions(folder / "file", fs::perms::owner_read);
  CHECK_CONTAINS(message_of<std::system_error>([&] { file.write(give_up); }), "it is read-only");
  fs::permissions(folder / "file", fs::perms::owner_all);
  CHECK(read_file(folder / "file") == "old");
  CHECK(std::distance(fs::directory_iterator(folder), {}) == 1);
  fs::remove_all(folder);
}

}  // namespace exports_tests
