#include "engine/live/kubectl.hpp"

#include "engine/core/text.hpp"
#include "engine/live/child_process.hpp"
#include "engine/manifest/syntax/json_text.hpp"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <thread>

#include <fmt/format.h>
#include <re2/re2.h>

namespace stowage::live {
namespace {

using Cause = KubectlError::Cause;

auto refusal(Cause cause, std::string message) {
    return tl::unexpected(KubectlError{cause, std::move(message)});
}

struct Symptom {
    std::string_view text;
    Cause cause;
    std::string_view meaning;
    bool mayPass = false;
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
    {"status code 410", Cause::PageExpired, "the list changed for longer than the server remembers"},
    {"(Unauthorized)", Cause::Fatal, kLogin},
    // It may go on to quote a webhook's trouble with a login or a certificate, which is not the user's.
    {"Error from server", Cause::ServerFault, "the server failed to give it", true},
    {"Unauthorized", Cause::Fatal, kLogin},
    {"must be logged in", Cause::Fatal, kLogin},
    {"getting credentials", Cause::Fatal, kLogin},
    {"Please enter Username", Cause::Fatal, kLogin},
    {"x509:", Cause::Fatal, "the API server's certificate is not trusted"},
    {"was refused", Cause::Fatal, kUnreachable, true},
    {"connection refused", Cause::Fatal, kUnreachable, true},
    {"Unable to connect", Cause::Fatal, kUnreachable, true},
    {"EOF", Cause::Fatal, kLost, true},
    {"connection reset", Cause::Fatal, kLost, true},
    {"connection lost", Cause::Fatal, kLost, true},
    {"closed network connection", Cause::Fatal, kLost, true},
    {"broken pipe", Cause::Fatal, kLost, true},
    {"stream error", Cause::Fatal, kLost, true},
    {"GOAWAY", Cause::Fatal, kLost, true},
    {"reading response body", Cause::Fatal, kLost, true},
};

KubectlError diagnose(const std::string& errors) {
    constexpr std::size_t kMostQuoted = 300;
    const std::vector<std::string_view> lines = split(errors, '\n');
    const std::string_view said = lines.empty() ? "nothing" : lines.back().substr(0, kMostQuoted);
    for (const Symptom& symptom : kSymptoms)
        if (errors.find(symptom.text) != std::string::npos)
            return {symptom.cause, fmt::format("{} (kubectl said: {})", symptom.meaning, said), symptom.mayPass};
    return {Cause::Fatal, fmt::format("kubectl failed, and said: {}", said)};
}

/// Whether the user's kuberc says which login plugins may run.
bool kubercLimitsPlugins() {
    const char *named = std::getenv("KUBERC"), *home = std::getenv("HOME");
    std::ifstream file(named && *named ? named : fmt::format("{}/.kube/kuberc", home ? home : ""));
    for (std::string line; std::getline(file, line);)
        if (line.find("credentialPluginPolicy") != std::string::npos) return true;
    return false;
}

} // namespace

Kubectl::Kubectl(ClusterTarget target, std::function<bool()> keepGoing)
    : m_target(std::move(target)), m_keepGoing(std::move(keepGoing)) {
    // A kuberc gives `get` flags that --raw refuses. One that guards logins must stay on, so its flags are overruled.
    if (kubercLimitsPlugins())
        m_getFlags = {"--output=",          "--selector=",         "--watch=false",
                      "--watch-only=false", "--show-labels=false", "--output-watch-events=false"};
    else
        m_settings = {"KUBERC=off", "KUBECTL_KUBERC=false"};
}

std::vector<std::string> Kubectl::targetFlags() const {
    // Each is one word, so that no value can be taken for a flag.
    std::vector<std::string> flags;
    if (!m_target.kubeconfig.empty()) flags.push_back("--kubeconfig=" + m_target.kubeconfig);
    if (!m_target.context.empty()) flags.push_back("--context=" + m_target.context);
    return flags;
}

KubectlResult<std::string> Kubectl::run(std::vector<std::string> arguments) const {
    const std::vector<std::string> flags = targetFlags();
    arguments.insert(arguments.front() == "get" ? arguments.begin() : arguments.end(), flags.begin(), flags.end());
    arguments.insert(arguments.begin(), "kubectl");
    ProgramRun run = runProgram(arguments, m_settings, m_target.timeout, m_keepGoing);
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

KubectlResult<std::vector<std::string>> Kubectl::contexts() const {
    const KubectlResult<std::string> names = run({"config", "get-contexts", "--output=name"});
    if (!names) return tl::unexpected(names.error());
    const std::vector<std::string_view> lines = split(*names, '\n');
    std::vector<std::string> all(lines.begin(), lines.end());
    const std::string current = run({"config", "current-context"}).value_or("");
    std::stable_partition(all.begin(), all.end(),
                          [&current](const std::string& name) { return name + "\n" == current; });
    return all;
}

bool Kubectl::keepsServerPath() const {
    constexpr int kFirstMinor = 34;
    const manifest::Value versions = manifest::fromJson(run({"version", "--client", "--output=json"}).value_or(""));
    int minor = 0;
    return RE2::PartialMatch(versions["clientVersion"]["gitVersion"].text(), R"(^v1\.(\d+)\.\d+$)", &minor) &&
           minor >= kFirstMinor;
}

void Kubectl::aim() {
    // This fails where there is no kubeconfig, as inside a pod, and for faults that the first `get` will report.
    const manifest::Value config =
        manifest::fromJson(run({"config", "view", "--minify", "--output=json"}).value_or(""));
    if (m_target.context.empty()) m_target.context = config["current-context"].text();
    if (config["clusters"].children().empty()) return;
    const manifest::Value& cluster = config["clusters"].children().front()["cluster"];
    std::string origin, path;
    if (!RE2::FullMatch(cluster["server"].text(), "((?:[^/]*://)?[^/]+)(/[^/].*?)/*", &origin, &path) ||
        keepsServerPath())
        return;
    // An older `get --raw` drops the path of the server's URL, and behind a proxy such as Rancher's that reads another
    // cluster. Given a server with no path, and the whole path in the request, every version asks for the same.
    m_pathPrefix = path;
    m_getFlags.push_back("--server=" + origin);
    // --server makes it forget this.
    if (const std::string& name = cluster["tls-server-name"].text(); !name.empty())
        m_getFlags.push_back("--tls-server-name=" + name);
}

KubectlResult<manifest::Value> Kubectl::getOnce(const std::string& path) const {
    std::vector<std::string> arguments{"get", "--raw=" + m_pathPrefix + path};
    arguments.insert(arguments.end(), m_getFlags.begin(), m_getFlags.end());
    KubectlResult<std::string> text = run(std::move(arguments));
    if (!text) return tl::unexpected(text.error());
    manifest::Value value = manifest::fromJson(std::move(*text));
    if (!value.isMap())
        return tl::unexpected(
            KubectlError{Cause::Fatal, fmt::format("the answer to {} is not JSON, or was cut short", path), true});
    return value;
}

KubectlResult<manifest::Value> Kubectl::get(const std::string& path) const {
    constexpr int kMostRetries = 4;
    constexpr std::chrono::milliseconds kTick(100);
    for (int retries = 0;; ++retries) {
        KubectlResult<manifest::Value> answer = getOnce(path);
        if (answer || !answer.error().mayPass || retries == kMostRetries) return answer;
        for (int ticks = 2 << retries; ticks > 0; --ticks) {
            if (m_keepGoing && !m_keepGoing()) return refusal(Cause::Fatal, "it was cancelled");
            std::this_thread::sleep_for(kTick);
        }
    }
}

} // namespace stowage::live
