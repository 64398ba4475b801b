// The list of questions, and the options that several of them have.
#pragma once

#include "jobs/option.hpp"

namespace gridreach::detail {

struct Question {
  std::string_view name;
  std::string_view purpose;  ///< for the command's help
  std::string_view example;
  std::string_view writes;       ///< what -o holds: "each cell's label"
  std::string_view table_has{};  ///< what --table has a row for; empty if there is none
  bool takes_many_maps = false;
  std::unique_ptr<Job> (*make_job)() = nullptr;
  /// The options specific to this question. questions() adds the common ones, and sorts all by group.
  std::vector<Option> options;
};

template <class SomeJob>
std::unique_ptr<Job> make() {
  return std::make_unique<SomeJob>();
}

/// Each is defined in its own file in questions/.
Question regions_question(), breach_question(), choke_question(), join_question(), spread_question(), cost_question(),
    network_question(), keys_question(), route_question(), check_question();

const std::vector<Question>& questions();
/// Throws UsageError if there is none.
const Question& question_named(std::string_view name);

/// Returns a record for each option of each question. The web page's form and the tests use it.
Field describe_questions();

/// The options for reading a map. They work on plain Settings, with no job.
const std::vector<Option>& reading_options();

inline constexpr WordTable<Cell, 3> cell_words{{{"open", Cell::open}, {"wall", Cell::wall}, {"void", Cell::void_}}};
inline constexpr WordTable<Corners, 3> corners_words{
    {{"any", Corners::any}, {"one", Corners::one}, {"none", Corners::none}}};
inline constexpr WordTable<Wrap, 4> wrap_words{
    {{"none", Wrap::none}, {"rows", Wrap::rows}, {"cols", Wrap::cols}, {"both", Wrap::both}}};
inline constexpr WordTable<Wrap, 1> no_wrap_word{{{"none", Wrap::none}}};
inline constexpr WordTable<Collect, 2> collect_words{{{"keys", Collect::keys}, {"items", Collect::items}}};

namespace shared {

using enum OptionGroup;

inline constexpr OptionText connectivity{
    .name = "connectivity", .placeholder = "4|8", .help = "8 allows diagonal steps", .label = "Diagonal steps"},
    volume_connectivity{.name = "connectivity",
                        .placeholder = "N",
                        .help = "4, or 8 with diagonal steps; in a volume 6, 18 or 26",
                        .default_text = "4, or 6 in a volume",
                        .label = connectivity.label},
    cost_connectivity{.name = "connectivity",
                      .placeholder = "N",
                      .help = volume_connectivity.help,
                      .default_text = "8 on a georeferenced map, 6 in a volume, and else 4",
                      .label = "Neighbours (8 allows diagonal steps)"},
    ground_connectivity{.name = "connectivity",
                        .placeholder = "4|8",
                        .help = connectivity.help,
                        .default_text = "8 on a georeferenced map, and else 4",
                        .label = cost_connectivity.label},
    corners{.name = "corners",
            .help = "How many closed cells a diagonal step may pass between",
            .default_text = "none on a ROS or Moving AI map, and else any",
            .label = "Closed cells that a diagonal may pass"},
    ground_corners{
        .name = "corners",
        .help = corners.help,
        .default_text = "none on a ROS or Moving AI map and on a georeferenced map with no costs, and else any",
        .label = corners.label},
    wrap{.name = "wrap",
         .help = "Join opposite edges: the last row, or column, touches the first",
         .default_text = "cols if the map spans 360 degrees, and else none",
         .label = "Edges that touch"},
    no_wrap{.name = "wrap", .help = "Take a map that spans 360 degrees as if its sides did not touch"},
    sources{.name = "sources",
            .flag = "from",
            .placeholder = "R,C|edge",
            .help = "Where to start; in a world also NAME:R,C; in a volume P,R,C",
            .default_text = "the map's starts",
            .label = "Start, as row,col"},
    sources_xy{.name = "sources_xy",
               .flag = "from-xy",
               .placeholder = "X,Y",
               .help = "Where to start, in the map's own coordinates"},
    sources_file{.name = "sources_file",
                 .flag = "sources",
                 .placeholder = "FILE",
                 .help = "A raster whose non-zero cells are sources, a table of points, or a vector file",
                 .label = "Sources, from a file"},
    targets_file{.name = "targets_file",
                 .flag = "targets",
                 .placeholder = "FILE",
                 .help = "Goals, as a raster, a table of points or a vector file; the path ends at the best one"},
    target_runs{.name = "target_runs"},
    id{.name = "id",
       .placeholder = "FIELD",
       .help = "Number the sources in the file by this field",
       .default_text = "in order"},
    snap{.name = "snap",
         .placeholder = "D",
         .help = "Move a source or goal that has no open cell to the nearest one within this distance"},
    source_runs{.name = "source_runs"},
    start{.name = "start",
          .flag = "from",
          .placeholder = "R,C",
          .help = "Where to start; in a world also NAME:R,C",
          .default_text = "the map's start",
          .label = "Start, as row,col"},
    to{.name = "to",
       .placeholder = "R,C",
       .help = "The cell to reach; in a world also NAME:R,C",
       .default_text = "the map's goals",
       .label = "Goal, as row,col"},
    to_xy{.name = "to_xy", .placeholder = "X,Y", .help = "The point to reach, in the map's own coordinates"},
    allowed{.name = "allowed"},
    allowed_file{.name = "allowed_file",
                 .flag = "allowed",
                 .placeholder = "FILE",
                 .help = "Only walls that are above 0 in this raster, or under this vector file's features, may break",
                 .label = "Walls that may break"},
    top{.name = "top", .group = output, .placeholder = "N", .help = "How many results to list"},
    collect{.name = "collect",
            .group = keys,
            .help = "The player must also collect all keys, or all items",
            .label = "Collect all"},
    have{.name = "have",
         .group = keys,
         .placeholder = "a,b|all",
         .help = "Keys that the player has at the start; a name given twice is two keys",
         .label = "Keys in hand"},
    spend{.name = "spend",
          .group = keys,
          .placeholder = "a,b|all",
          .help = "Keys that a door uses up",
          .label = "Keys that doors use up, or all"},
    budget{.name = "budget",
           .group = limits,
           .placeholder = "N",
           .help = "How many game states to search before giving up",
           .label = "Budget of the search"},
    time_limit{.name = "time_limit",
               .group = limits,
               .placeholder = "SECONDS",
               .help = "Give up after this time, which counts for all files together"},
    threads{.name = "threads",
            .group = limits,
            .placeholder = "N",
            .help = "Threads to use; 0 chooses by the size of the map"};

}  // namespace shared

/// Returns the options that set the job's `sources` member, followed by `others`. `from_a_file` adds --sources and
/// --snap.
template <class SomeJob>
std::vector<Option> with_sources(bool from_a_file, std::vector<Option> others) {
  const OptionRow<SomeJob> row;
  std::vector<Option> all{row(shared::sources, &SomeJob::sources).repeatable(),
                          row(shared::sources_xy, &SomeJob::sources).as(Option::Kind::point).repeatable(),
                          row(shared::source_runs, &SomeJob::sources).as(Option::Kind::runs)};
  const auto set_file = +[](SomeJob& job, const std::filesystem::path& file) { job.sources.file = file; };
  if (from_a_file)
    all.insert(all.end(),
               {row(shared::sources_file, Option::Kind::file, set_file), row(shared::snap, &SourceOptions::snap)});
  std::ranges::move(others, std::back_inserter(all));
  return all;
}

/// The options that add many goals to the job's `to` member.
template <class SomeJob>
std::vector<Option> with_targets(std::vector<Option> options) {
  const OptionRow<SomeJob> row;
  const auto set_file = +[](SomeJob& job, const std::filesystem::path& file) { job.to.file = file; };
  options.insert(options.end(), {row(shared::targets_file, Option::Kind::file, set_file),
                                 row(shared::target_runs, &SomeJob::to).as(Option::Kind::runs)});
  return options;
}

}  // namespace gridreach::detail
