// Jobs, as a front other than the command line would run them.
#include <gtest/gtest.h>

#include <fstream>

#include "jobs/check_files.hpp"
#include "os/files.hpp"
#include "os/memory.hpp"

namespace gridreach::detail {
namespace {

class Jobs : public testing::Test {
 protected:
  Jobs() { std::filesystem::create_directories(folder_); }
  ~Jobs() override { std::filesystem::remove_all(folder_); }

  [[nodiscard]] std::filesystem::path level(const char* name, const char* text) const {
    std::filesystem::create_directories((folder_ / name).parent_path());
    std::ofstream(folder_ / name) << text;
    return folder_ / name;
  }

 private:
  std::filesystem::path folder_ = testing::TempDir() + "gridreach-jobs-" + std::to_string(os::process_id());
};

TEST_F(Jobs, KnowTheLimitOfTheirOwnControlGroup) {
  const auto write = [&](const char* name, const char* text) { return level(name, text); };
  const std::filesystem::path root = write("proc/self/cgroup", "0::/user/job\n").parent_path() / "../..";
  EXPECT_EQ(os::container_limit(root), UINT64_MAX);
  write("sys/fs/cgroup/other/memory.max", "1000\n");
  write("sys/fs/cgroup/user/job/memory.max", "max\n");
  write("sys/fs/cgroup/user/memory.max", "5000\n");
  EXPECT_EQ(os::container_limit(root), 5000U);
  write("proc/self/cgroup", "5:cpu,cpuacct:/other\n4:memory:/job\n");
  write("sys/fs/cgroup/memory/job/memory.limit_in_bytes", "3000\n");
  EXPECT_EQ(os::container_limit(root), 3000U);
}

TEST_F(Jobs, CheckManyFilesInOrderAndGoOnPastAFault) {
  CheckJob job;
  job.options.threads = 3;
  job.files = {level("open", "@.!"), level("bad", "@?!"), level("shut", "@#!")};
  std::vector<FileOutcome> shown;
  const Front front{.show_file = [&](const FileOutcome& file) { shown.push_back(file); }};
  EXPECT_EQ(job.run(front), Conclusion::failed);
  ASSERT_EQ(shown.size(), 3U);
  EXPECT_NE(shown[0].lines.at(0).json.find(R"("verdict": "always")"), std::string::npos);
  EXPECT_TRUE(shown[1].messages.at(0).is_error);
  EXPECT_TRUE(shown[2].messages.empty());
  EXPECT_NE(shown[2].lines.at(0).words.find("shut: never"), std::string::npos);

  job.files.erase(job.files.begin() + 1);
  EXPECT_EQ(job.run(front), Conclusion::no);
}

TEST_F(Jobs, GiveProgramsTheCheckOfEachFile) {
  const std::vector<CheckedMap> maps = check_files({level("open", "...."), level("bad", "?"), level("shut", ".#..")},
                                                   {.check = {.objective = {.start = Pos{0, 0}, .to = Pos{0, 3}}}});
  ASSERT_EQ(maps.size(), 3U);
  EXPECT_EQ(maps[0].check.value().verdict(), Verdict::always);
  EXPECT_FALSE(maps[1].check);
  EXPECT_NE(maps[1].error.find("line 1"), std::string::npos);
  EXPECT_EQ(maps[2].check.value().verdict(), Verdict::never);
}

TEST_F(Jobs, NameOptionsAsCppDoes) {
  try {
    const std::unique_ptr<Job> job = question_named("spread").make_job();
    job->files = {level("no start", "...")};
    job->run({});
    FAIL();
  } catch (const InputError& error) {
    EXPECT_TRUE(std::string_view(error.what()).ends_with("(the option 'sources')")) << error.what();
  }
}

}  // namespace
}  // namespace gridreach::detail
