// Users keep their legends, so a field that has been released keeps its name and its meaning.
#include "formats/legend/legend_fields.hpp"

#include <algorithm>

#include "map/mark_fields.hpp"

namespace gridreach::detail {
namespace {

std::vector<LegendField> declared_legend_fields() {
  using enum LegendField::Role;
  constexpr std::string_view yes_or_no = "true or false";
  return {
      {"version", top, "1 or 2. It is accepted, and changes nothing."},
      {"empty",
       top,
       R"(What a cell with nothing on it is: `"floor"` (the default), `"wall"`, `"void"` or `"ice"`.)",
       {},
       R"("floor", "wall", "void" or "ice", for a cell on which nothing lies)"},
      {"cell",
       top,
       R"(For a Godot scene with no tile map: the size of a cell in pixels, as `16` or `"height,width"`.)",
       {},
       R"(the side of a cell in pixels, such as 16, or "height,width")"},
      {"rule", top, "Each `[[rule]]` has matchers, which select things, and fields that say what those things mean."},
      {"place", top, "Each `[[place]]` puts a thing on a map. It has `at`, `map`, `name` and a rule's other fields."},

      {"char", matcher, "A character of a text map."},
      {"value", matcher, R"(A raster's or an IntGrid's number, a range such as `"41..43"`, or an IntGrid identifier.)"},
      {"color", matcher, R"(A colour of an image, as `"#RRGGBB"`.)"},
      {"layer", matcher, "The name of a layer, or of a group that contains it."},
      {"class", matcher,
       "In Tiled, the class or type of the thing, its layer or its group. In LDtk, an entity's identifier or a tile's "
       "enum tag. In Godot, a node's scene, script class, group or type, or a tile's terrain."},
      {"name", matcher, "The name of a Tiled object or a Godot node."},
      {"tileset", matcher, "The name of a tileset, or in Godot the id of its source."},
      {"tile", matcher, R"(A tile's id within its tileset, or its `"x:y"` in a Godot atlas.)"},
      {"where", matcher,
       R"(Values of properties, as `{ kind = "iron" }`. `""` matches an empty one, and `a.b` names a class's member.)"},
      {"has", matcher, "The name of a property that exists, even if it is empty."},
      {"match", matcher,
       R"(Patterns for a property's name and whole text, as `{ "action*" = "give {what},*" }`. `*` is any text, and )"
       "`{what}` captures text for the rule's other fields."},
      {"split", matcher, R"(A separator, such as `","`. Each property's text is then a list, for the matchers too.)"},

      {"is",
       effect,
       "What the matched things are.",
       {},
       R"("wall", "floor", "void", "start", "goal", "item", "key", "door", "switch", "link", )"
       R"("block", "target", "plate", "hole", "deadly", "relay" or "ignore")"},
      {"cost", effect, "What it costs to cross, from 0 up. The rule needs no `is`."},
      {"ice", effect, "`true` makes it ice, and `false` makes it not. The rule needs no `is`.", {}, yes_or_no},
      {"enter", effect,
       "The sides through which it can be entered: some of `NESW`, or a list of `up`, `down`, `left` and `right`. "
       "Empty means no side. The rule needs no `is`."},
      {"exit", effect, "The sides through which it can be left, written like `enter`."},
      {"sides", effect, "Sets both `enter` and `exit`."},
      {"size", effect,
       R"(An object's size as `"rows,cols"`, counted from the cell at its top left or at a Godot node's position.)"},
      {"over",
       effect,
       "`true` makes floor win over a wall, void, a hole or a deadly cell, as a bridge does. On a link, closed cells "
       "at its ends become floor.",
       {"floor", "link"},
       yes_or_no},
      {"key",
       effect,
       "A key's name, which is `CLASS#ID` if it has none. On a door, the names of which any one opens it.",
       {"key", "door"},
       R"(the name of the key, or a "{property}" that holds it)"},
      {"spent",
       effect,
       "`true` if a door uses the key up, like a small key. Otherwise the player keeps it.",
       {"key"},
       "true if a door uses this key up, or false if the player keeps it"},
      {"again",
       effect,
       "`true` if the key stays on the map. Each arrival gives one to a player who has none.",
       {},
       yes_or_no},
      {"touch", effect, "`true` if it also works from the four cells beside it.", {}, yes_or_no},
      {"opens",
       effect,
       "A `{property}` that refers to the doors and relays that it opens. A switch or a plate opens them while it is "
       "on.",
       {"key", "switch", "plate", "relay"}},
      {"unlocked",
       effect,
       R"(What a door is if it has no key and nothing opens it: `"floor"`, `"wall"` or `"void"`. Otherwise it stays shut.)",
       {"door"},
       R"("floor" if such a door with no key stands open, or "wall" if it stays shut)"},
      {"whole",
       effect,
       "`true` makes one door of this rule's doors that share a side and need the same things.",
       {"door"},
       yes_or_no},
      {"spends",
       effect,
       "How many keys of a spent name the door needs and uses up (1). One key of a kept name is always enough.",
       {"door"}},
      {"needs", effect, "It works only while the player holds all of these names. `coin*3` asks for three."},
      {"unless", effect, "It works only while the player holds none of these names."},
      {"takes", effect, "The player loses all of these names on picking it up or flipping it."},
      {"toggles", effect, "A flip takes away each of these names that is held, and gives the others.", {"switch"}},
      {"forced",
       effect,
       "`true` if it acts as soon as the player steps on it. Otherwise the player chooses.",
       {},
       "true if it acts as soon as the player steps on it, or false if the player chooses"},
      {"to",
       effect,
       R"(The object at the other end, or `"@start"` for the start of the other map. With neither `to` nor `at`, all )"
       "things that the rule matches on one map are linked to each other.",
       {"link"},
       R"(a "{property}" that holds the object at the other end; for another map, use map and at)"},
      {"at", effect, R"(The cell at the other end, as `"row,col"`.)", {"link"}},
      {"map", effect, R"(The level or file that has the other end, or `"@next"` for the next one.)", {"link"}},
      {"pixels", effect, "`true` if `at` counts pixels and not cells.", {"link"}},
      {"one_way", effect, "`true` if it cannot be used from the other end.", {}, yes_or_no},
      {"broken", effect, R"(`"ignore"` leaves out the links that lead nowhere.)", {"link"}},
      {"resets", effect, "`true` if the block goes back when the player leaves its map.", {}, yes_or_no},
      {"gives", effect, "While the plate is pressed, the player holds one more of each of these names.", {"plate"}},
      {"blocks_only", effect, "`true` if the player is too light to press the plate."},
  };
}

template <class Mark>
void note_fields_of(const Mark& mark, std::vector<LegendField>& fields) {
  for_each_field(mark, [&]<class Value>(const auto& field, const Value& /*value*/) {
    constexpr bool is_flag = std::is_same_v<Value, bool>;
    if (!is_flag && (field.is_basic || !std::is_same_v<Value, Texts>)) return;
    // at() throws if a mark has a flag or a condition that the table above lacks.
    LegendField& row = fields.at(std::ranges::find(fields, field.name, &LegendField::name) - fields.begin());
    row.of_mark = is_flag ? LegendField::OfMark::flag : LegendField::OfMark::condition;
    row.meanings.emplace_back(MarkKind<Mark>::one);
  });
}

}  // namespace

const std::vector<LegendField>& legend_fields() {
  static const auto all = [] {
    std::vector<LegendField> fields = declared_legend_fields();
    for_each_kind_of_mark([&](const auto& mark) { note_fields_of(mark, fields); });
    return fields;
  }();
  return all;
}

const LegendField* legend_field(std::string_view name) {
  const auto found = std::ranges::find(legend_fields(), name, &LegendField::name);
  return found == legend_fields().end() ? nullptr : &*found;
}

bool is_a_matcher(std::string_view field) {
  const LegendField* row = legend_field(field);
  return row != nullptr && row->role == LegendField::Role::matcher;
}

std::string choices_for(std::string_view field) {
  const LegendField* row = legend_field(field);
  return std::string(row == nullptr || row->choices.empty() ? R"(a value, or a "{property}")" : row->choices);
}

std::string_view help_for(Meaning meaning) {
  switch (meaning) {
    case Meaning::floor:
      return "An open cell.";
    case Meaning::wall:
      return "A closed cell that can be broken.";
    case Meaning::void_:
      return "A closed cell that can never be broken, like a cell outside the map.";
    case Meaning::start:
      return "Where the player begins.";
    case Meaning::goal:
      return "Where the level ends.";
    case Meaning::item:
      return "Something to collect, which opens nothing.";
    case Meaning::key:
      return "Something to pick up, which gives the player its name.";
    case Meaning::door:
      return "Cells that the player can enter only with a key, or while a condition holds.";
    case Meaning::switch_:
      return "A lever or a button, which turns names on and off.";
    case Meaning::link:
      return "Stairs, a teleport or a warp to another map.";
    case Meaning::block:
      return "A crate that the player can push.";
    case Meaning::target:
      return "A cell that must have a block on it at the end.";
    case Meaning::plate:
      return "A pressure plate.";
    case Meaning::hole:
      return "A cell that the player cannot enter until a block has filled it.";
    case Meaning::deadly:
      return "Spikes, lava, or an enemy that stands still.";
    case Meaning::relay:
      return "An object that passes a signal on: whatever opens it also opens all that it `opens`.";
    case Meaning::ignore:
      break;
  }
  return "Something that does not matter for play, such as decoration.";
}

}  // namespace gridreach::detail
