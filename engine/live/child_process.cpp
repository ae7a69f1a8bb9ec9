#include "engine/live/child_process.hpp"

#include <array>
#include <csignal>
#include <utility>

#include <boost/asio/executor_work_guard.hpp>
#include <boost/process/args.hpp>
#include <boost/process/async_pipe.hpp>
#include <boost/process/child.hpp>
#include <boost/process/env.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/io.hpp>
#include <boost/process/search_path.hpp>

namespace stowage::live {
namespace {

namespace asio = boost::asio;
namespace process = boost::process;
using End = ProgramRun::End;

constexpr std::size_t kMostOutput = std::size_t{1} << 30;

/// Gathers what a child writes to one of its streams.
class StreamReader {
public:
    StreamReader(asio::io_context& context, std::string& text) : m_pipe(context), m_text(text) {}

    process::async_pipe& pipe() { return m_pipe; }
    bool isOpen() const { return m_isOpen; }

    void read() {
        m_pipe.async_read_some(asio::buffer(m_block), [this](const boost::system::error_code& error, std::size_t size) {
            m_text.append(m_block.data(), size);
            m_isOpen = !error;
            if (m_isOpen) read();
        });
    }

private:
    process::async_pipe m_pipe;
    std::string& m_text;
    std::array<char, 1 << 16> m_block{};
    bool m_isOpen = true;
};

process::child start(const std::vector<std::string>& arguments, const std::vector<std::string>& settings,
                     StreamReader& output, StreamReader& errors) {
    const boost::filesystem::path program = process::search_path(arguments.front());
    if (program.empty()) throw std::system_error(std::make_error_code(std::errc::no_such_file_or_directory));
    process::environment environment = boost::this_process::environment();
    for (const std::string& setting : settings)
        environment[setting.substr(0, setting.find('='))] = setting.substr(setting.find('=') + 1);
    return process::child(process::exe = program.string(),
                          process::args = std::vector(arguments.begin() + 1, arguments.end()), environment,
                          process::std_in = process::null, process::std_out = output.pipe(),
                          process::std_err = errors.pipe());
}

} // namespace

ProgramRun runProgram(const std::vector<std::string>& arguments, const std::vector<std::string>& settings,
                      Duration timeout, const std::function<bool()>& keepGoing) try {
    using std::chrono::milliseconds;
    ProgramRun run;
    asio::io_context context;
    const auto keepsWaiting = asio::make_work_guard(context);
    StreamReader output(context, run.output), errors(context, run.errors);
    process::child child = start(arguments, settings, output, errors);
    output.read();
    errors.read();

    const auto deadline = std::chrono::steady_clock::now() + timeout;
    while (run.end == End::Exited) {
        // A login plugin's browser can hold the pipes open, so their end is not waited for once the child has gone.
        if (child.running())
            context.run_one_for(output.isOpen() || errors.isOpen() ? milliseconds(100) : milliseconds(1));
        else if (context.poll_one() == 0)
            break;
        if (run.output.size() + run.errors.size() > kMostOutput) run.end = End::TooMuchOutput;
        if (std::chrono::steady_clock::now() > deadline) run.end = End::TimedOut;
        if (keepGoing && !keepGoing()) run.end = End::Cancelled;
    }
    if (child.running()) {
        // Boost's terminate() does not wait, and leaves a zombie.
        kill(child.id(), SIGKILL);
        child.wait();
    }
    run.status = WIFEXITED(child.native_exit_code()) ? child.exit_code() : -1;
    return run;
} catch (const std::system_error& error) {
    return {.end = End::NotStarted, .errors = error.code().message()};
} catch (const boost::system::system_error& error) {
    return {.end = End::NotStarted, .errors = error.code().message()};
}

} // namespace stowage::live
