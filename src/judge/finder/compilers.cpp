#include "judge/finder/compilers.hpp"

#include <algorithm>
#include <array>

#include "formats/output_file.hpp"
#include "formats/text/characters.hpp"
#include "formats/text/text.hpp"
#include "judge/finder/start.hpp"
#include "judge/language.hpp"

namespace gridreach::judge {
namespace {

using namespace detail;
namespace fs = std::filesystem;

constexpr std::array<std::string_view, 6> source_extensions{".c", ".cpp", ".cc", ".cxx", ".java", ".py"};

std::string for_the_shell(const fs::path& file) { return os::quoted(file.string()); }

// Uses a UTF-8 locale, so that any file name works, and keeps the tools' temporary files in the folder too.
os::Command in_folder(const fs::path& folder, std::string line) {
  return {std::move(line), folder, {{"LC_ALL", "C.UTF-8"}, {"TMPDIR", "."}}};
}

// Compiles a copy of the source. As when it is pasted into a judge, UTF-16 is converted to UTF-8 and a byte order mark
// is removed. Text in any other encoding is assumed to be CP949, the default on Korean Windows.
class Compiler {
 public:
  Compiler(const fs::path& file, fs::path folder)
      : file_(file), folder_(std::move(folder)), source_(read_text(Input(file))) {}

  // The judge lets the user choose the language standard, so each standard is tried in turn.
  [[nodiscard]] std::string native(std::string_view program, std::initializer_list<std::string_view> standards) const {
    const fs::path copy = copy_as(file_.stem().string() + lower_case(file_.extension().string()));
    std::optional<os::Run> first;
    for (const std::string_view standard : standards) {
      const os::Run run = call(program, cat("-O2 -w -std=", standard, " -DONLINE_JUDGE -DBOJ -iquote ",
                                            for_the_shell(fs::absolute(file_).parent_path()), " -o solution ",
                                            for_the_shell("." / copy), " -lm", os::tools().large_stack));
      if (run.code == 0) return std::string(os::tools().program_here);
      if (!first) first = run;
    }
    fail(*first);
  }

  // A learner's file name often differs from the public class's name, so this retries with the name that javac asks
  // for.
  [[nodiscard]] std::string java() const {
    const auto compile_as = [&](const std::string& name) {
      return call("javac", cat("-J-Duser.language=en -nowarn -d . -encoding ", is_utf8(source_) ? "UTF-8 " : "MS949 ",
                               for_the_shell("." / copy_as(name))));
    };
    os::Run run = compile_as(file_.stem().string() + ".java");
    constexpr std::string_view misnamed = "should be declared in a file named ";
    if (const std::size_t found = run.errors.find(misnamed); found != std::string::npos) {
      const std::size_t name = found + misnamed.size();
      run = compile_as(run.errors.substr(name, run.errors.find_first_of("\r\n", name) - name));
    }
    if (run.code != 0) fail(run);
    return "java -Xmx1920m -XX:+UseSerialGC -XX:-UsePerfData -DONLINE_JUDGE=1 -DBOJ=1 -cp . " +
           for_the_shell(main_class());
  }

  // The copy is named Main.py, as at the judge, so that a file such as queue.py does not shadow a standard module. A
  // version manager's python3 is a slow wrapper script, so the real interpreter's path is looked up.
  [[nodiscard]] std::string python() const {
    const std::string copy = copy_as("Main.py", is_utf8(source_) ? "" : "# coding: cp949\n").string();
    const os::Run compiled = call(os::tools().python, "-W ignore -m py_compile " + copy);
    if (compiled.code != 0) fail(compiled);
    const std::string program =
        call(os::tools().python, "-X utf8 -c " + os::quoted("import sys; sys.stdout.write(sys.executable)")).output;
    return cat(for_the_shell(program), " -W ignore ", copy);
  }

 private:
  [[nodiscard]] fs::path copy_as(const fs::path& name, std::string_view first_line = "") const {
    OutputFile copy(folder_ / name);
    copy.append(cat(first_line, source_));
    copy.commit();
    return name;
  }

  [[nodiscard]] os::Run call(std::string_view program, const std::string& arguments) const {
    constexpr double most_seconds = 120;
    const auto with = [&](const std::string& words) {
      return run_or_fail(in_folder(folder_, cat(program, ' ', words)), "", most_seconds, 1 << 20);
    };
    os::Run run = with(arguments);
    if (run.code != 0 && with("--version").code != 0) {
      throw UsageError(say("{0} needs {1}, which is not installed or not on the PATH",
                           "{0} 파일을 실행하려면 {1} 프로그램이 필요한데, 설치되어 있지 않거나 PATH에 없습니다",
                           file_.string(), program));
    }
    if (run.end != os::Run::End::exited)
      throw UsageError(say("{0} did not finish with {1}", "{0} 프로그램이 {1} 파일의 처리를 끝내지 못했습니다", program,
                           file_.string()));
    return run;
  }

  [[noreturn]] void fail(const os::Run& run) const {
    throw CompileError(say("{0} does not compile", "{0} 파일이 컴파일되지 않습니다", file_.string()), run.errors);
  }

  // Returns the fully qualified name of the class with a main method. If there are several, prefers Main or Solution,
  // as a judge does.
  [[nodiscard]] std::string main_class() const {
    std::vector<fs::path> classes;
    for (const fs::directory_entry& found : fs::recursive_directory_iterator(folder_)) {
      const fs::path& entry = found.path();
      if (entry.extension() != ".class") continue;
      const std::string bytes = Input(entry).all();
      if (bytes.find("\4main") != std::string::npos && bytes.find("([Ljava/lang/String;)V") != std::string::npos)
        classes.push_back(entry.lexically_relative(folder_).replace_extension());
    }
    if (classes.empty())
      throw UsageError(say("{0} has no class with a main method", "{0} 파일에 main 메서드가 있는 클래스가 없습니다",
                           file_.string()));
    std::string name = std::ranges::min(classes, {}, [](const fs::path& one) {
                         return std::pair(one.filename() != "Main" && one.filename() != "Solution", one);
                       }).generic_string();
    std::ranges::replace(name, '/', '.');
    return name;
  }

  fs::path file_, folder_;
  std::string source_;
};

}  // namespace

bool is_source(const fs::path& file) {
  std::error_code absent;
  const fs::file_status status = fs::status(file, absent);
  if (!is_regular_file(status) || std::ranges::count(source_extensions, lower_case(file.extension().string())) == 0)
    return false;
  const bool can_run = file.has_parent_path() && (status.permissions() & fs::perms::owner_exec) != fs::perms::none;
  return !can_run || Input(file).bytes(0, 2) != "#!";
}

os::Command compile(const fs::path& file, const fs::path& folder) {
  const Compiler compiler(file, folder);
  const std::string extension = lower_case(file.extension().string());
  if (extension == ".py") return in_folder(folder, compiler.python());
  if (extension == ".java") return in_folder(folder, compiler.java());
  return in_folder(folder, extension == ".c" ? compiler.native("gcc", {"gnu11"})
                                             : compiler.native("g++", {"gnu++17", "gnu++20", "gnu++11"}));
}

}  // namespace gridreach::judge
