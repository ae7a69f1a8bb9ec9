#include "engine/live/child_process.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <utility>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern char** environ;

namespace stowage::live {
namespace {

using End = ProgramRun::End;

constexpr std::size_t kMostOutput = std::size_t{1} << 30;
constexpr int kPollMillis = 100;

class Pipe {
public:
    Pipe() {
        if (pipe(m_ends.data()) != 0) m_ends = {-1, -1};
        for (const int end : m_ends) fcntl(end, F_SETFD, FD_CLOEXEC);
    }
    Pipe(const Pipe&) = delete;
    Pipe& operator=(const Pipe&) = delete;
    ~Pipe() {
        closeWriteEnd();
        if (readEnd() >= 0) close(readEnd());
    }

    int readEnd() const { return m_ends[0]; }
    int writeEnd() const { return m_ends[1]; }
    void closeWriteEnd() {
        if (writeEnd() >= 0) close(std::exchange(m_ends[1], -1));
    }

private:
    std::array<int, 2> m_ends{};
};

std::vector<char*> environmentWith(const std::vector<std::string>& settings) {
    std::vector<char*> variables;
    for (char** variable = environ; *variable; ++variable) {
        const std::string_view text = *variable, name = text.substr(0, text.find('=') + 1);
        if (std::ranges::none_of(settings, [name](const std::string& each) { return each.starts_with(name); }))
            variables.push_back(*variable);
    }
    for (const std::string& setting : settings) variables.push_back(const_cast<char*>(setting.c_str()));
    variables.push_back(nullptr);
    return variables;
}

/// Gives the error number, or 0.
int spawn(const std::vector<std::string>& arguments, const std::vector<std::string>& settings, const Pipe& output,
          const Pipe& errors, pid_t& child) {
    if (output.readEnd() < 0 || errors.readEnd() < 0) return EMFILE;
    std::vector<char*> words;
    for (const std::string& argument : arguments) words.push_back(const_cast<char*>(argument.c_str()));
    words.push_back(nullptr);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, output.writeEnd(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, errors.writeEnd(), STDERR_FILENO);
    const int error = posix_spawnp(&child, words[0], &actions, nullptr, words.data(), environmentWith(settings).data());
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

/// Sets the stream's descriptor to -1 at its end.
void readSome(pollfd& stream, std::string& text) {
    if (stream.fd < 0 || stream.revents == 0) return;
    std::array<char, 1 << 16> block;
    const ssize_t count = read(stream.fd, block.data(), block.size());
    if (count > 0)
        text.append(block.data(), static_cast<std::size_t>(count));
    else if (count == 0 || errno != EINTR)
        stream.fd = -1;
}

} // namespace

ProgramRun runProgram(const std::vector<std::string>& arguments, const std::vector<std::string>& settings,
                      Duration timeout, const std::function<bool()>& keepGoing) {
    Pipe output, errors;
    pid_t child = 0;
    if (const int error = spawn(arguments, settings, output, errors, child); error != 0)
        return {.end = End::NotStarted, .errors = std::strerror(error)};
    output.closeWriteEnd();
    errors.closeWriteEnd();

    ProgramRun run;
    const auto deadline = std::chrono::steady_clock::now() + timeout;
    std::array<pollfd, 2> streams{{{output.readEnd(), POLLIN, 0}, {errors.readEnd(), POLLIN, 0}}};
    int status = 0;
    bool hasExited = false;
    while (run.end == End::Exited) {
        // A login plugin's browser can hold the pipes open, so their end is not waited for once the child has gone.
        const bool areOpen = streams[0].fd >= 0 || streams[1].fd >= 0;
        const int ready = poll(streams.data(), streams.size(), hasExited ? 0 : areOpen ? kPollMillis : 1);
        if (ready > 0) {
            readSome(streams[0], run.output);
            readSome(streams[1], run.errors);
        } else if (hasExited) {
            break;
        }
        hasExited = hasExited || waitpid(child, &status, WNOHANG) != 0;
        if (run.output.size() + run.errors.size() > kMostOutput) run.end = End::TooMuchOutput;
        if (std::chrono::steady_clock::now() > deadline) run.end = End::TimedOut;
        if (keepGoing && !keepGoing()) run.end = End::Cancelled;
    }
    if (!hasExited) {
        kill(child, SIGKILL);
        while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
        }
    }
    run.status = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    return run;
}

} // namespace stowage::live
