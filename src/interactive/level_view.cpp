#include "interactive/level_view.hpp"

#include <algorithm>

#include "base/words.hpp"
#include "formats/legend/faults.hpp"
#include "formats/legend/legend_text.hpp"
#include "formats/world/join.hpp"
#include "interactive/choices.hpp"
#include "interactive/level_art.hpp"
#include "report/picture/picture.hpp"

namespace gridreach::detail {
namespace {

// Each edit is a list of words: its kind, its rule, and then each name and value.
void write_edits(JsonWriter& json, const std::vector<LegendEdit>& edits) {
  json.array([&] {
    for (const LegendEdit& edit : edits) {
      Texts words{cat(word_for(edit_words, edit.kind)), cat(edit.rule)};
      for (const auto& [name, value] : edit.fields) words.insert(words.end(), {name, value});
      json.value(words);
    }
  });
}

// A choice is the present answer if its last edit would change nothing but open questions.
bool is_chosen(const Choice& choice, const RuleFields& now) {
  const LegendEdit& edit = choice.edits.back();
  std::map<std::string, std::string> last;
  for (const auto& [name, value] : edit.fields) last[name] = value;
  const bool is_a_meaning = last.contains("is");
  return edit.kind != LegendEdit::Kind::insert && std::ranges::all_of(last, [&](const auto& field) {
           const auto& [name, value] = field;
           const std::string old = value_in(now, name);
           if (is_a_meaning && name != "is" && name != "ice" && name != "over" && name != "needs") return true;
           return value == unanswered ? !old.empty() : value == old || (value == "false" && old.empty());
         });
}

void write_questions(JsonWriter& json, const std::vector<LegendQuestion>& questions, const RuleFields& now) {
  json.key("questions").objects(questions, [&](const LegendQuestion& question) {
    json.field("words", question.words);
    json.field("isOpen", question.is_open);
    json.key("choices").objects(question.choices, [&](const Choice& choice) {
      json.field("words", choice.words);
      json.field("isRare", choice.is_rare);
      json.field("isChosen", !question.is_open && is_chosen(choice, now));
      write_edits(json.key("edits"), choice.edits);
    });
  });
}

// As [row, col, length].
void write_runs(JsonWriter& json, std::vector<Pos> cells) {
  std::ranges::sort(cells);
  std::vector<std::vector<Index>> runs;
  for (const auto [row, col] : cells) {
    if (runs.empty() || runs.back()[0] != row || runs.back()[1] + runs.back()[2] < col) runs.push_back({row, col, 0});
    runs.back()[2] = col + 1 - runs.back()[1];
  }
  json.field("runs", runs);
}

// A node of Godot is drawn by the sprites under it.
const Sprite* sprite_of(const Sighting& one) {
  const std::vector<SceneObject>& objects = one.chart->document.scene.objects;
  const Thing* thing = one.read->thing;
  if (one.layer == nullptr) {
    const Index own = one.read->object - objects.data();
    for (Index i = own + 1; !thing->sprite && i < std::ssize(objects) && objects[i].parent >= own; ++i)
      thing = &objects[i].thing;
  }
  return thing->sprite ? &*thing->sprite : nullptr;
}

// The pictures of its commonest sorts.
void write_pictures(JsonWriter& json, std::vector<Sighting> sightings) {
  constexpr std::size_t most_pictures = 4;
  std::ranges::stable_sort(sightings, std::greater(), &Sighting::count);
  std::set<std::tuple<std::string, double, double, double>> seen;
  json.key("sprites").array([&] {
    for (const Sighting& one : sightings) {
      const Sprite* sprite = seen.size() < most_pictures ? sprite_of(one) : nullptr;
      if (sprite != nullptr && seen.emplace(sprite->image, sprite->source.x, sprite->source.y, sprite->frame.x).second)
        json.object([&] { write_sprite(json, one.chart->document, *sprite); });
    }
  });
}

std::string amount_of(const Subject& subject) {
  std::set<std::string> layers;
  for (const Sighting& one : subject.sightings) {
    if (!one.read->thing->layers.empty()) layers.insert(one.read->thing->layers.back());
  }
  const Sighting& first = subject.sightings[0];
  const char* noun = first.layer == nullptr ? "object" : (first.read->thing->tileset.empty() ? "cell" : "tile");
  return cat(counted(subject.count(), noun),
             layers.empty() || subject.name().ends_with(*layers.begin()) ? "" : " in " + list(layers, 2));
}

// "colour: red, blue". References are only long ids.
Texts details_of(const Subject& subject) {
  constexpr std::size_t most_details = 4;
  const auto is_a_reference = [](const Sighting&, const Property& property, const std::string&) {
    return property.refers == Property::Refers::yes;
  };
  Texts details;
  for (const auto& [name, values] : subject.properties()) {
    Texts shown;
    for (const auto& entry : values) {
      if (!entry.first.empty()) shown.push_back(entry.first.size() > 30 ? in_quotes(entry.first) : entry.first);
    }
    if (details.size() < most_details && name.find('.') == std::string::npos)
      details.push_back(cat(name, ": ", has_value(subject, name, is_a_reference) ? "another object" : list(shown, 5)));
  }
  return details;
}

class LevelView {
 public:
  LevelView(const Input& input, const LoadOptions& options, const Legend& legend, const std::string& shown)
      : atlas_(input, options, legend, false),
        worlds_(find_worlds(atlas_)),
        world_(*std::ranges::max_element(worlds_, {}, [&](const World& one) { return one.name == shown; })),
        map_(join(world_, faults_)),
        arrangement_(map_) {}

  void write(JsonWriter& json, const Legend& legend, const LegendFields& fields) const {
    json.key("drawing").raw(describe_for_viewer({describe(map_, most_samples_in_page)}));
    write_art(json.key("art"), world_, arrangement_);
    json.field("world", world_.name);
    json.key("worlds").array([&] {
      for (const World& world : worlds_) json.value(world.name);
    });
    json.field("starts", std::ssize(map_.starts()));
    json.field("goals", std::ssize(map_.goals()) + std::ssize(map_.targets()));
    json.field("items", std::ssize(map_.items()));
    write_origins(json);
    const std::vector<Subject> subjects = find_subjects(legend, fields, worlds_);
    json.key("cards").array([&] {
      for (const Subject& subject : subjects) json.object([&] { write_card(json, subject, subjects); });
      if (!value_in(fields.top, "empty").empty()) json.object([&] { write_card_of_empty_cells(json, fields.top); });
    });
    json.key("startChoices").objects(choices_of_starts(subjects), [&](const Choice& choice) {
      json.field("words", choice.words);
      write_edits(json.key("edits"), choice.edits);
    });
    for (const bool is_spent : {true, false}) {
      std::vector<LegendEdit> edits;
      for (const Subject& subject : subjects) {
        if (subject.means(Meaning::key)) edits.push_back(edit_of(subject, {{"spent", is_spent ? "true" : "false"}}));
      }
      write_edits(json.key(is_spent ? "spendKeys" : "keepKeys"), edits);
    }
  }

 private:
  [[nodiscard]] Pos drawn(const World::Part& part, Pos at) const {
    const Pos corner = arrangement_.drawn(part.at);
    return {corner.row + at.row, corner.col + at.col};
  }

  // For a [[place]]: where each level is drawn, and the cell that its editor counts as 0,0.
  void write_origins(JsonWriter& json) const {
    json.key("levels").array([&] {
      for (const World::Part& part : world_.parts) {
        const Chart& chart = *part.chart;
        for (const Index level : chart.group.levels) {
          const std::string& name = chart.document.scene.levels[level].name;
          json.object([&] {
            json.field("name", toml_string(name.empty() ? chart.document.name : name));
            json.field("first", drawn(part, chart.sheet.grid.cells_within(level).first));
            json.field("end", drawn(part, chart.sheet.grid.cells_within(level).end));
            json.field("origin", drawn(part, chart.sheet.grid.origin_of_level(level)));
          });
        }
      }
    });
  }

  void write_card(JsonWriter& json, const Subject& subject, const std::vector<Subject>& all) const {
    json.field("name", subject.name());
    json.field("amount", amount_of(subject));
    json.field("details", details_of(subject));
    write_pictures(json, subject.sightings);
    std::vector<Pos> cells;
    for (const Sighting& one : subject.sightings) {
      for (const World::Part& part : world_.parts) {
        if (part.chart != one.chart) continue;
        std::ranges::transform(cells_of(one), std::back_inserter(cells), [&](Pos at) { return drawn(part, at); });
      }
    }
    const auto has_the_first = [&](const World& world) {
      return std::ranges::count(world.parts, subject.sightings[0].chart, &World::Part::chart) > 0;
    };
    json.field("world", cells.empty() ? std::ranges::find_if(worlds_, has_the_first)->name : world_.name);
    write_runs(json, std::move(cells));
    write_questions(json, questions_about(subject, all), subject.fields);
  }

  void write_card_of_empty_cells(JsonWriter& json, const RuleFields& top) const {
    std::vector<Pos> cells;
    for (const World::Part& part : world_.parts)
      part.chart->sheet.empty.for_each([&](Pos at) { cells.push_back(drawn(part, at)); });
    json.field("name", "Empty cells");
    json.field("amount", counted(std::ssize(cells), "cell"));
    write_runs(json, std::move(cells));
    write_questions(json, {question_about_top_field("empty", value_in(top, "empty"))}, top);
  }

  Atlas atlas_;
  std::vector<World> worlds_;
  const World& world_;
  Faults faults_;  // the question itself reports these
  Map map_;
  Arrangement arrangement_;
};

}  // namespace

std::string view_level(const std::filesystem::path& file, const LoadOptions& options, const std::string& shown) {
  const Listener quiet({});
  const Input input(file), legend_file(options.legend);
  const Legend legend(legend_file);
  const LegendFields fields = fields_of_legend(read_text(legend_file));
  JsonWriter json;
  json.object([&] {
    if (value_in(fields.top, "cell") != unanswered)
      return LevelView(input, options, legend, shown).write(json, legend, fields);
    json.key("cards").objects(std::array{"Cells"}, [&](const char* name) {
      json.field("name", name);
      write_questions(json, {question_about_top_field("cell", cat(unanswered))}, fields.top);
    });
  });
  return std::move(json).take();
}

}  // namespace gridreach::detail
