// Text made of numbers: rows of digits, and tables as programs and spreadsheets save them.
#pragma once

#include <memory>
#include <span>

#include "formats/raster.hpp"
#include "formats/row_writer.hpp"
#include "formats/text.hpp"

namespace gridreach::detail {

/// Is this text numbers, and not a drawn map?
bool looks_like_table(std::span<const Line> lines);

/// `open_given` says that the user named the open values, which a judge's file needs.
std::unique_ptr<Raster> read_table(const Input& input, std::span<const Line> lines, bool open_given);

std::unique_ptr<RowWriter> write_csv(os::OutputFile& file, const OutputInfo& info);

}  // namespace gridreach::detail
