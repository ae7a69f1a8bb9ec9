#include "engine/live/kubectl.hpp"

#include "engine/core/text.hpp"
#include "engine/live/child_process.hpp"
#include "engine/manifest/json_text.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace stowage::live {
namespace {

using Cause = Refusal::Cause;

auto refusal(Cause cause, std::string message) {
    return tl::unexpected(Refusal{cause, std::move(message)});
}

struct Symptom {
    std::string_view text;
    Cause cause;
    std::string_view meaning;
};

constexpr std::string_view kLogin = "the login has expired or is not accepted; log in again, and try once more",
                           kUnreachable = "the cluster's API server cannot be reached",
                           kLost = "the connection to the API server was lost";

/// What kubectl writes to standard error. The first that matches counts.
constexpr Symptom kSymptoms[] = {
    {"(Forbidden)", Cause::Forbidden, "it is forbidden"},
    {"(NotFound)", Cause::NotServed, "it is not served"},
    {"(MethodNotAllowed)", Cause::NotServed, "it is not served"},
    {"(Expired)", Cause::PageExpired, "the list changed for longer than the server remembers"},
    {"(Gone)", Cause::PageExpired, "the list changed for longer than the server remembers"},
    {"Unauthorized", Cause::Fatal, kLogin},
    {"must be logged in", Cause::Fatal, kLogin},
    {"getting credentials", Cause::Fatal, kLogin},
    {"Please enter Username", Cause::Fatal, kLogin},
    {"x509:", Cause::Fatal, "the API server's certificate is not trusted"},
    {"Error from server", Cause::ServerFault, "the server failed to give it"},
    {"was refused", Cause::Fatal, kUnreachable},
    {"connection refused", Cause::Fatal, kUnreachable},
    {"Unable to connect", Cause::Fatal, kUnreachable},
    {"EOF", Cause::Fatal, kLost},
    {"connection reset", Cause::Fatal, kLost},
};

Refusal diagnose(const std::string& errors) {
    constexpr std::size_t kMostQuoted = 300;
    const std::vector<std::string_view> lines = split(errors, '\n');
    const std::string_view said = lines.empty() ? "nothing" : lines.back().substr(0, kMostQuoted);
    for (const Symptom& symptom : kSymptoms)
        if (errors.find(symptom.text) != std::string::npos)
            return {symptom.cause, fmt::format("{} (kubectl said: {})", symptom.meaning, said)};
    return {Cause::Fatal, fmt::format("kubectl failed, and said: {}", said)};
}

} // namespace

Answer<std::string> Kubectl::run(std::vector<std::string> arguments) const {
    // Each is one word, so that no value can be taken for a flag.
    if (!m_target.context.empty()) arguments.insert(arguments.begin(), "--context=" + m_target.context);
    if (!m_target.kubeconfig.empty()) arguments.insert(arguments.begin(), "--kubeconfig=" + m_target.kubeconfig);
    arguments.insert(arguments.begin(), "kubectl");
    ProgramRun run = runProgram(arguments, m_target.timeout, m_keepGoing);
    switch (run.end) {
    case ProgramRun::End::NotStarted:
        return refusal(Cause::Fatal,
                       fmt::format("kubectl cannot be run ({}); install it, or put it on PATH", run.errors));
    case ProgramRun::End::TimedOut:
        return refusal(Cause::Fatal,
                       fmt::format("the cluster did not answer within {}", formatDuration(m_target.timeout)));
    case ProgramRun::End::Cancelled: return refusal(Cause::Fatal, "it was cancelled");
    case ProgramRun::End::TooMuchOutput: return refusal(Cause::Fatal, "one answer was larger than the limit of 1 GiB");
    case ProgramRun::End::Exited: break;
    }
    if (run.status != 0) return tl::unexpected(diagnose(run.errors));
    return std::move(run.output);
}

Answer<std::vector<std::string>> Kubectl::contexts() const {
    const Answer<std::string> names = run({"config", "get-contexts", "--output=name"});
    if (!names) return tl::unexpected(names.error());
    const std::vector<std::string_view> lines = split(*names, '\n');
    std::vector<std::string> all(lines.begin(), lines.end());
    const std::string current = run({"config", "current-context"}).value_or("");
    std::stable_partition(all.begin(), all.end(),
                          [&current](const std::string& name) { return name + "\n" == current; });
    return all;
}

Answer<manifest::Value> Kubectl::get(const std::string& path) const {
    Answer<std::string> text = run({"get", "--raw=" + path});
    if (!text) return tl::unexpected(text.error());
    manifest::Value value = manifest::fromJson(std::move(*text));
    if (!value.isMap())
        return refusal(Cause::Fatal, fmt::format("the answer to {} is not JSON, or was cut short", path));
    return value;
}

} // namespace stowage::live
