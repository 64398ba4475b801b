#include "formats/raster/ascii_grid.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/words.hpp"
#include "formats/gis.hpp"
#include "formats/raster/coordinate_system.hpp"
#include "formats/raster/no_data.hpp"
#include "formats/text/table_fields.hpp"
#include "map/wkt.hpp"

namespace gridreach::detail {
namespace {

bool is_key(const std::string& word) {
  const auto keys = {"ncols",     "nrows",    "xllcorner", "yllcorner", "xllcenter",
                     "yllcenter", "cellsize", "dx",        "dy",        "nodata_value"};
  return std::ranges::find(keys, word) != keys.end();
}

// The coordinate system in the .prj file beside the grid, if there is one.
void read_projection(const Input& input, Georeference& georeference) {
  const std::optional<std::string> name = input.find_beside(input.path().stem().string(), ".prj");
  if (!name) return;
  const std::string text = read_text(input.open_beside(*name));
  for (const Line& line : split_lines(text))
    georeference.esri_text += cat(georeference.esri_text.empty() ? "" : "\n", line.text);
  unit_of_system(text).give_to(georeference);
}

class AsciiGrid : public Raster {
 public:
  AsciiGrid(const Input& input, std::span<const Line> lines) : input_(input), lines_(lines) {
    for (; next_line_ < lines.size(); ++next_line_) {
      const Line& line = lines[next_line_];
      const std::vector<std::string_view> words = split_words(line.text.substr(0, 400));
      if (words.empty()) continue;
      const std::string key = lower_case(words[0]);
      if (!is_key(key)) break;
      const auto value = words.size() == 2 ? field_value(words[1]) : std::nullopt;
      if (!value) input.fail(cat("line ", line.number, ": ", key, " must be followed by one number"));
      header_[key] = *value;
    }
    info_ = {side("nrows"), side("ncols"), Sample::f64};
    if (static_cast<std::uint64_t>(info_.rows) > input.size() / info_.cols) {
      input.fail(cat("the header promises ", info_.rows, " x ", info_.cols,
                     " values, more than the file can hold; it is cut short"));
    }
    no_data_ = header_.contains("nodata_value") ? header_["nodata_value"] : no_data_value;
    near_no_data_ = no_data_values(no_data_, Sample::f32);
    const double width = required(header_.contains("dx") ? "dx" : "cellsize");
    const double height = required(header_.contains("dy") ? "dy" : "cellsize");
    const double left = header_.contains("xllcenter") ? header_["xllcenter"] - width / 2 : required("xllcorner");
    const double bottom = header_.contains("yllcenter") ? header_["yllcenter"] - height / 2 : required("yllcorner");
    Georeference& georeference = info_.georeference.emplace(
        Georeference{{left, width, 0, bottom + static_cast<double>(info_.rows) * height, 0, -height}});
    if (!georeference.north_up() || !georeference.usable())
      input.fail("the header's cell size must be above 0, and its corner finite");
    read_projection(input, georeference);
    values_.resize(info_.cols);
  }

  // The format lets a row run over several lines.
  RasterRow next_row() override {
    ++row_;
    for (double& value : values_) {
      if (!has_word())
        input_.fail(cat("line ", lines_.back().number, ": the values end in row ", row_, " of ", info_.rows,
                        "; the file is cut short"));
      const std::string_view word = words_[next_word_++];
      const auto number = field_value(word);
      if (!number)
        input_.fail(cat(place(lines_[next_line_ - 1], word), ": found ", in_quotes(word), " where a number should be"));
      value = is_no_data(*number, word) ? NAN : *number;
      require_exact(input_, lines_[next_line_ - 1], word, value);
    }
    if (row_ == info_.rows && has_word()) {
      input_.fail(cat(place(lines_[next_line_ - 1], words_[next_word_]), ": there are more values than the header's ",
                      info_.rows, " x ", info_.cols, "; check nrows and ncols"));
    }
    return {values_.data()};
  }

 private:
  // GDAL compares integers exactly, and other numbers as floats. The lowest float value is often written with fewer
  // digits in the header than in the rows.
  [[nodiscard]] bool is_no_data(double number, std::string_view word) const {
    if (number == no_data_) return true;
    if (!(std::abs(number - no_data_) < 1e-5 * std::abs(no_data_))) return false;
    const bool are_integers = word.find_first_of(".,eE") == std::string_view::npos &&
                              no_data_ == std::floor(no_data_) && std::abs(no_data_) <= 0x1p31;
    return std::abs(no_data_) > 1e30 || (!are_integers && near_no_data_.contains(static_cast<float>(number)));
  }

  double required(const std::string& key) {
    if (!header_.contains(key)) input_.fail(cat("the header of this ESRI ASCII grid has no ", key, "; add that line"));
    return header_[key];
  }

  Index side(const std::string& key) {
    const double count = required(key);
    if (!(count >= 1 && count <= INT32_MAX) || count != std::floor(count)) {
      input_.fail(cat(key, " is ", count, ", and must be a whole number from 1 to ", INT32_MAX));
    }
    return static_cast<Index>(count);
  }

  bool has_word() {
    for (; next_word_ == words_.size() && next_line_ < lines_.size(); next_word_ = 0)
      words_ = split_words(lines_[next_line_++].text);
    return next_word_ < words_.size();
  }

  const Input& input_;
  std::span<const Line> lines_;
  std::map<std::string, double> header_;
  double no_data_ = 0;
  ValueSet near_no_data_;
  std::size_t next_line_ = 0, next_word_ = 0;
  Index row_ = 0;
  std::vector<std::string_view> words_;
  std::vector<double> values_;
};

// GDAL reads the numbers as 32-bit integers, but reads them as doubles if the no-data value is outside the range of a
// float. So if a number turns out to need a double, each -9999 is replaced by -9e99, which has the same length.
class AsciiGridWriter : public SequentialWriter {
 public:
  AsciiGridWriter(OutputFile& file, const OutputInfo& info) : SequentialWriter(file, info) {
    const auto rows = static_cast<double>(info.rows);
    const Georeference georeference = info.origin.georeference.value_or(Georeference{{0, 1, 0, rows, 0, -1}});
    if (!georeference.north_up())
      throw InputError(file.name() +
                       ": an ASCII grid must have north up, and this map is rotated or flipped; use .tif");
    const auto& t = georeference.transform;
    pending_ = cat("ncols ", info.cols, "\nnrows ", info.rows, "\nxllcorner ", t[0], "\nyllcorner ", t[3] + rows * t[5],
                   t[1] == -t[5] ? cat("\ncellsize ", t[1]) : cat("\ndx ", t[1], "\ndy ", -t[5]), "\nNODATA_value ");
    first_no_data_ = pending_.size();
    pending_ += cat(no_data_value, '\n');
    write_system(georeference);
    info.set_sidecars(gdal_sidecars(file.name()));
  }

  void finish() override {
    SequentialWriter::finish();
    if (needs_doubles_) widen_no_data();
  }

 private:
  void write_system(const Georeference& georeference) const {
    std::string text = georeference.esri_text;
    if (text.empty() && names_a_system(georeference)) {
      const Gis& gis =
          require_gis(file_.name() + ": writing a GeoTIFF's coordinate system as a .prj", "or write a .tif");
      text = well_known_text_of(gis, georeference);
    }
    // GDAL reads only version 1 of well-known text here.
    const auto is_version_2 = [&] { return parse_wkt(text).keyword.ends_with("CRS"); };
    if (is_version_2()) {
      text = require_gis(file_.name() + ": writing this coordinate system as a .prj", "or write a .tif")
                 .system_of_raster({{"map.vrt", cat(R"(<VRTDataset rasterXSize="1" rasterYSize="1"><SRS><![CDATA[)",
                                                    text, "]]></SRS><VRTRasterBand/></VRTDataset>")}});
    }
    if (is_version_2()) throw InputError(file_.name() + ": a .prj cannot hold this coordinate system; write a .tif");
    info_.set_sidecars({prj_file(file_.name(), georeference, text)});
  }

  void append_row(const void* numbers, const Word* voids) override {
    if (info_.type == Grid::Type::int32) return append_text(numbers, voids, ' ');
    std::vector<Word> no_data(words_for(info_.cols));  // the format has no infinity
    if (voids != nullptr) std::copy_n(voids, no_data.size(), no_data.begin());
    with_numbers(info_.type, numbers, [&](const auto* row) {
      for (Index col = 0; col < info_.cols; ++col) {
        const auto number = static_cast<double>(row[col]);
        needs_doubles_ |= number > INT32_MAX || number != std::floor(number);
        no_data[col / 64] |= Word{std::isinf(number)} << (col % 64);
      }
    });
    append_text(numbers, no_data.data(), ' ');
  }

  void widen_no_data() {
    constexpr std::uint64_t piece = 1 << 20;
    const std::string narrow = cat(no_data_value), wide = "-9e99";
    for (std::uint64_t offset = first_no_data_; offset < file_.size(); offset += piece) {
      std::string text = file_.read_back(offset, piece + narrow.size());
      for (std::size_t at = text.find(narrow); at != std::string::npos; at = text.find(narrow, at))
        text.replace(at, wide.size(), wide);
      file_.write_at(offset, text);
    }
  }

  std::uint64_t first_no_data_ = 0;
  bool needs_doubles_ = false;
};

}  // namespace

bool looks_like_ascii_grid(const Source& source) {
  const std::vector<std::string_view> words = split_words(source.lines[0].text.substr(0, 400));
  return words.size() == 2 && is_key(lower_case(words[0])) && field_value(words[1]);
}

std::unique_ptr<Raster> read_ascii_grid(const Source& source, Shade /*shade*/) {
  return std::make_unique<AsciiGrid>(source.input, source.lines);
}

std::unique_ptr<RowWriter> write_ascii_grid(OutputFile& file, const OutputInfo& info) {
  return std::make_unique<AsciiGridWriter>(file, info);
}

}  // namespace gridreach::detail
