#include "report/outputs.hpp"

#include <array>

#include "formats/ascii_grid.hpp"
#include "formats/npy.hpp"
#include "formats/table.hpp"
#include "formats/tiff.hpp"
#include "map/words.hpp"

namespace gridreach::detail {
namespace {

struct OutputFormat {
  std::string_view extension;
  std::unique_ptr<RowWriter> (*open)(os::OutputFile&, const OutputInfo&);
};
constexpr std::array<OutputFormat, 5> output_formats{{{".npy", write_npy},
                                                      {".csv", write_csv},
                                                      {".tif", write_tiff},
                                                      {".tiff", write_tiff},
                                                      {".asc", write_ascii_grid}}};

const OutputFormat& format_of(const std::filesystem::path& file) {
  std::vector<std::string_view> known;
  for (const OutputFormat& format : output_formats) {
    if (format.extension == lower_case(file.extension().string())) return format;
    known.push_back(format.extension);
  }
  throw UsageError(
      cat(file.string(), ": the extension chooses an output's format; use one of ", list(known), ", .png, .html"));
}

}  // namespace

PictureFormat picture_format(const std::filesystem::path& file) {
  const std::string extension = lower_case(file.extension().string());
  if (extension == ".png") return PictureFormat::png;
  return extension == ".html" || extension == ".htm" ? PictureFormat::page : PictureFormat::none;
}

void require_output_format(const std::filesystem::path& file) {
  if (picture_format(file) == PictureFormat::none) format_of(file);
}

Outputs::Outputs(std::span<const std::filesystem::path> files, OutputInfo info) : origin_(info.origin) {
  info.open_companion = [this](const std::filesystem::path& file) -> os::OutputFile& { return open(file); };
  for (const std::filesystem::path& file : files) {
    const OutputFormat& format = format_of(file);
    writers_.push_back(format.open(open(file), info));
  }
}

os::OutputFile& Outputs::open(const std::filesystem::path& file) {
  for (const std::string& input : origin_.inputs) {
    if (std::error_code absent; std::filesystem::equivalent(file, input, absent)) {
      throw InputError(file.string() + ": this is an input, and would be overwritten; choose another name");
    }
  }
  return files_.emplace_back(file);
}

void Outputs::write_row(const void* numbers, const Word* voids) {
  for (const auto& writer : writers_) writer->write(numbers, voids);
}

void Outputs::commit() {
  for (const auto& writer : writers_) writer->finish();
  for (os::OutputFile& file : files_) file.close();
  for (os::OutputFile& file : files_) file.commit();
}

}  // namespace gridreach::detail
