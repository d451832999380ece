// Stands in for slc.cpp where Expat is not installed.

#include "collection.hpp"

void sokoban::read_slc(const std::string& /*first_line*/, winline::Reader& /*reader*/,
                       const UseDrawing& /*use*/) {
  throw winline::InputError(
      "this sokoban was built without Expat, so it cannot read XML: install libexpat1-dev or "
      "conda-forge's expat, and run CMake again");
}
