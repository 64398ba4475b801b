#include "report/outputs.hpp"

#include <array>

#include "formats/npy.hpp"
#include "formats/table.hpp"
#include "map/words.hpp"

namespace gridreach::detail {
namespace {

struct OutputFormat {
  std::string_view extension;
  std::unique_ptr<RowWriter> (*open)(os::OutputFile&, const OutputInfo&);
};
constexpr std::array<OutputFormat, 2> output_formats{{{".npy", write_npy}, {".csv", write_csv}}};

const OutputFormat& format_of(const std::filesystem::path& file) {
  std::vector<std::string_view> known;
  for (const OutputFormat& format : output_formats) {
    if (format.extension == lower_case(file.extension().string())) return format;
    known.push_back(format.extension);
  }
  throw UsageError(cat(file.string(), ": the extension chooses an output's format; use one of ", list(known)));
}

}  // namespace

void require_output_format(const std::filesystem::path& file) { format_of(file); }

Outputs::Outputs(std::span<const std::filesystem::path> files, const OutputInfo& info) {
  for (const std::filesystem::path& file : files) {
    for (const std::string& input : info.origin.inputs) {
      if (std::error_code absent; std::filesystem::equivalent(file, input, absent)) {
        throw InputError(file.string() + ": this is an input, and would be overwritten; choose another name");
      }
    }
    const OutputFormat& format = format_of(file);
    writers_.push_back(format.open(files_.emplace_back(file), info));
  }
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
