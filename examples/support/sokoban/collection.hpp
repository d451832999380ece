#pragma once

// Reads the files in which Sokoban levels are published.

#include <functional>
#include <string>

#include <winline/io/reader.hpp>

#include "level.hpp"

namespace sokoban {

using UseDrawing = std::function<void(const Drawing&)>;

/// A line may hold a whole level, or in XML a whole collection.
constexpr std::size_t longest_line = std::size_t{1} << 26;

/// Passes on each level of a .sok, .xsb or .slc file, also one that is drawn wrongly.
void read_collection(winline::Reader& reader, const UseDrawing& use);

/// The same for XML, of which `first_line` has just been read.
void read_slc(const std::string& first_line, winline::Reader& reader, const UseDrawing& use);

/// The rows that a line spells, in any notation of the .sok format. There is at least one.
Drawing rows_of(std::string text, std::int64_t line);

}  // namespace sokoban
