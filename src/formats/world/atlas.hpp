// The maps of a game, read through one legend as links come to lead to them.
#pragma once

#include <deque>
#include <map>

#include "formats/legend/level_groups.hpp"
#include "formats/legend/map_maker.hpp"
#include "formats/source.hpp"

namespace gridreach::detail {

struct Chart;

/// One file, and what the legend makes of it.
struct Document {
  /// `scope` keeps the names that keys get from their ids apart from those of other files.
  Document(const Input& of_input, const LoadOptions& options, const Legend& legend, const std::string& scope);

  const Input& input;
  Source source;
  Scene scene;
  Interpreter read;
  std::string name{};            ///< in a world
  std::vector<Chart*> charts{};  ///< of the levels that are in play
};

/// A group of a document's levels, and where its links lead.
struct Chart {
  /// A link with its far end, which is in the cells of that sheet.
  struct Crossing {
    const LinkOut* link;
    Chart* to;  ///< null if it leads nowhere
    Pos end;
    DeadEnd dead_end;  ///< if so

    /// As its thing gives it: "SpecialLink [id 3] leads to 3,5 in 'shop'".
    [[nodiscard]] std::string words() const;
  };

  Document& document;
  LevelGroup group;
  Sheet sheet;
  std::optional<std::vector<Crossing>> crossings{};  ///< once they have been followed
};

class Atlas {
 public:
  /// All three must outlive this. With `each_level`, or a level in the options, no link leads to another level of the
  /// first file.
  Atlas(const Input& first, const LoadOptions& options, const Legend& legend, bool each_level);
  Atlas(const Atlas&) = delete;
  Atlas& operator=(const Atlas&) = delete;

  [[nodiscard]] const Document& first() const { return documents_.front(); }
  /// In the order in which they were read.
  [[nodiscard]] const std::deque<Document>& documents() const { return documents_; }
  /// A file that this one names. It is read only once. Throws InputError.
  Document& open(const Document& from, const std::string& name);
  /// Reads the files that its links lead to. A link that is ambiguous becomes a fault of its sheet.
  const std::vector<Chart::Crossing>& crossings(Chart& chart);

 private:
  struct End {
    Chart* chart;
    Pos at;
  };
  /// Why a link has no end, as the end of a sentence.
  struct NoEnd {
    std::string why;
    bool is_cut = false;
  };

  void add_charts(Document& document, const std::string& wanted, bool each_level);
  [[nodiscard]] std::string unused_name(const Input& input) const;
  std::pair<Document*, Index> find_map(const Chart& from, const ReadThing& link, const std::string& name);
  [[nodiscard]] Chart& chart_of(const Chart& from, const Document& document, Index level) const;
  [[nodiscard]] End end_at_object(const Chart& from, const Document& document, const ReadThing& object) const;
  std::vector<End> ends_of(Chart& from, const LinkOut& link);

  const LoadOptions& options_;
  LoadOptions for_other_files_;
  const Legend& legend_;
  bool keeps_levels_apart_;
  std::deque<Input> inputs_;
  std::deque<Document> documents_;
  std::deque<Chart> charts_;
  std::map<std::filesystem::path, Document*> by_path_;
};

}  // namespace gridreach::detail
