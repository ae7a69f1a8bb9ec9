#include "engine/live/child_process.hpp"
#include "tests/support/catch.hpp"

#include <csignal>
#include <cstdlib>

namespace stowage::live {
namespace {

using namespace std::chrono_literals;
using End = ProgramRun::End;

ProgramRun runScript(const std::string& script, Duration timeout = 20s, const std::function<bool()>& keepGoing = {}) {
    return runProgram({"sh", "-c", script}, {}, timeout, keepGoing);
}

/// A zombie still exists.
bool exists(const std::string& process) {
    return kill(std::stoi(process), 0) == 0;
}

} // namespace

TEST_CASE("A program gets its arguments as they are, its settings, and no input", "[live]") {
    CHECK(runProgram({"printf", "%s|", "a b", "$HOME; *", "\"q\"", "--x="}, {}, 20s, {}).output ==
          "a b|$HOME; *|\"q\"|--x=|");
    CHECK(runProgram({"printenv", "HOME", "ADDED", "PATH"}, {"HOME=a=b:c", "ADDED=1"}, 20s, {}).output ==
          std::string("a=b:c\n1\n") + std::getenv("PATH") + "\n");
    CHECK(runProgram({"wc", "-c"}, {}, 20s, {}).output == "0\n");
}

TEST_CASE("A program that fails gives its status, and all of both streams", "[live]") {
    const ProgramRun run = runScript("head -c 300000 /dev/zero >&2; head -c 500000 /dev/zero; exit 3");
    CHECK(run.end == End::Exited);
    CHECK(run.status == 3);
    CHECK(run.errors.size() == 300'000);
    CHECK(run.output.size() == 500'000);
    CHECK(runScript("kill -9 $$").status == -1);
}

TEST_CASE("A program that is not there is not started", "[live]") {
    const ProgramRun run = runProgram({"stowage-has-no-such-program"}, {}, 20s, {});
    CHECK(run.end == End::NotStarted);
    CHECK(run.errors == "No such file or directory");
}

TEST_CASE("A program that hangs is ended by its time limit, or when it is cancelled", "[live]") {
    const std::string hangs = GENERATE("echo $$; exec sleep 60", "echo $$; exec sleep 60 >&- 2>&-");
    const ProgramRun late = runScript(hangs, 1s);
    CHECK(late.end == End::TimedOut);
    CHECK_FALSE(exists(late.output));
    const auto until = std::chrono::steady_clock::now() + 1s;
    const ProgramRun cancelled = runScript(hangs, 20s, [until] { return std::chrono::steady_clock::now() < until; });
    CHECK(cancelled.end == End::Cancelled);
    CHECK_FALSE(exists(cancelled.output));
}

TEST_CASE("What a program leaves running is not waited for", "[live]") {
    const ProgramRun run = runScript("sleep 60 & echo $!");
    CHECK(run.end == End::Exited);
    CHECK(kill(std::stoi(run.output), SIGKILL) == 0);
}

} // namespace stowage::live
