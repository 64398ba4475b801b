#include "formats/text/table.hpp"

namespace gridreach::detail {
namespace {

class CsvWriter : public SequentialWriter {
 public:
  using SequentialWriter::SequentialWriter;

 private:
  void append_row(const void* numbers, const Word* /*voids*/) override { append_text(numbers, nullptr, ','); }
};

}  // namespace

std::unique_ptr<RowWriter> write_csv(OutputFile& file, const OutputInfo& info) {
  info.set_sidecars({csvt_file(file.name(), "")});
  return std::make_unique<CsvWriter>(file, info);
}

}  // namespace gridreach::detail
