#pragma once

#include <iostream>

#include <winline/io/reader.hpp>

namespace examples {

/// The body of a live page's `main`. What it says of bad input stops the build of the page.
inline int with_input(void (*make_page)(winline::Reader&)) {
  try {
    winline::Reader reader(std::cin);
    make_page(reader);
  } catch (const winline::InputError& error) {
    std::cerr << error.what() << '\n';
  }
  return 2;
}

}  // namespace examples
