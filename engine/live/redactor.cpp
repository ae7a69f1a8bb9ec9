#include "engine/live/redactor.hpp"

#include "engine/core/text.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

#include <re2/re2.h>

namespace stowage::live {
namespace {

using manifest::Value;

/// Words that a component gives a meaning to in names, in labels without a domain, or in its messages.
constexpr std::string_view kVocabulary =
    "default kube system public lease node nodes cluster critical scheduler controller configmap volcano kueue root "
    "autoscaler priority expander true false all none main master worker workers launcher head leader trainer gpu gpus "
    "cpu memory pods pod requests limits count metadata name job template hash revision uid generation agentpool spot "
    "reserved on demand required preferred hard soft container request extended resources storage ephemeral claims "
    "are available no not to for is the of in had have has match new found victims incoming helpful scheduling "
    "preemption taint untolerated affinity selector s t didn were unschedulable cannot allocate deallocate still";

constexpr std::string_view kPublicDomains =
    "kubernetes.io k8s.io x-k8s.io nvidia.com amd.com intel.com google.com gke.io amazonaws.com k8s.aws aws.com "
    "azure.com "
    "oraclecloud.com coreweave.com coreweave.cloud karpenter.sh volcano.sh kubeflow.org ray.io stowage";

/// Whose keys are the user's own words.
constexpr std::string_view kLabelMaps = "labels annotations matchLabels nodeSelector nodeLabels selector";
/// Whose text is parsed, or describes devices.
constexpr std::string_view kLeftAlone =
    "apiVersion apiGroup kind attributes cel schedule timeZone matchAttribute distinctAttribute provisioningClassName";
/// Which have no bearing on placement, and are not made of words.
constexpr std::string_view kDropped =
    "addresses podIP podIPs hostIP hostIPs clusterIP clusterIPs externalIPs loadBalancer "
    "providerID machineID systemUUID bootID containerID imageID volumeAttributes parametersRef "
    "opaque networkData";

bool isPublicName(std::string_view text) {
    const std::string_view domain = text.substr(0, text.find('/'));
    static const std::vector<std::string_view> kDomains = split(kPublicDomains, ' ');
    // An image's name has a domain too, and more than one slash or a tag.
    return std::ranges::count(text, '/') <= 1 && text.find_first_of(": ") == std::string_view::npos &&
           std::ranges::any_of(kDomains, [domain](std::string_view known) {
               return domain == known
                          ? true
                          : domain.ends_with(known) && domain[domain.size() - known.size() - 1] == '.' &&
                                std::ranges::none_of(domain, [](char c) { return c >= '0' && c <= '9' && c != '8'; });
           });
}

bool isEnumValue(std::string_view text) {
    static const RE2 kUpperCamel("[A-Z][A-Za-z]*");
    return RE2::FullMatch(re2::StringPiece(text.data(), text.size()), kUpperCamel);
}

/// Calls `visit` with each word, and with each stretch between two. An IPv4 address is one word, however it is spelled.
/// A number, a quantity and a version are none, but for a long number inside a name.
void forEachPiece(std::string_view text, const std::function<void(std::string_view piece, bool isWord)>& visit) {
    static const RE2 kPiece(R"((\d{1,3}[-.]\d{1,3}[-.]\d{1,3}[-.]\d{1,3}\b)|([A-Za-z0-9\x{80}-\x{10FFFF}]+))"),
        kNoWord(R"(\d[0-9A-Za-z]{0,7}|v\d+((alpha|beta)\d+)?|(\d+(ms|[hmsd]))+|\d+[a-zA-Z]i?)");
    const bool isNumber =
        text.find_first_not_of("0123456789.") == std::string_view::npos && std::ranges::count(text, '.') <= 1;
    const re2::StringPiece whole(text.data(), text.size());
    std::size_t done = 0;
    for (re2::StringPiece found; !isNumber && kPiece.Match(whole, done, text.size(), RE2::UNANCHORED, &found, 1);) {
        const auto start = static_cast<std::size_t>(found.data() - text.data());
        visit(text.substr(done, start - done), false);
        visit(text.substr(start, found.size()), !RE2::FullMatch(found, kNoWord));
        done = start + found.size();
    }
    visit(text.substr(done), false);
}

bool isReadAnnotation(const Value& annotation) {
    return isPublicName(annotation.key()) && annotation.text().find_first_of("{[") == std::string::npos;
}

void dropUnrenamable(Value& value) {
    if (value.key() == "annotations")
        std::erase_if(value.children(), [](const Value& each) { return !isReadAnnotation(each); });
    if (!value.isMap() || !isOneOf(value.key(), kLabelMaps))
        std::erase_if(value.children(), [&value](const Value& member) {
            // Only the scheduler's message is of use, and others can quote anything.
            return isOneOf(member.key(), kDropped) ||
                   (member.key() == "message" && value["type"].text() != "PodScheduled");
        });
    for (Value& child : value.children()) dropUnrenamable(child);
}

bool describesHardware(std::string_view label) {
    return (label.starts_with("nvidia.com/") && label != "nvidia.com/gpu.clique") || label.starts_with("amd.com/") ||
           label.ends_with("/instance-type") || label.starts_with("karpenter.k8s.aws/instance-") ||
           label.find("gke-accelerator") != std::string_view::npos || label.find("gke-gpu") != std::string_view::npos ||
           label.find("gke-tpu") != std::string_view::npos || label.ends_with("kubernetes.io/arch") ||
           label.ends_with("kubernetes.io/os");
}

} // namespace

void Redactor::keepWordsOf(std::string_view text) {
    forEachPiece(text, [this](std::string_view piece, bool isWord) {
        if (isWord) m_kept.emplace(piece);
    });
}

void Redactor::keepWordsOfHardware(const Value& value) {
    const bool listsResources = isOneOf(value.key(), "allocatable capacity requests limits hard") && value.isMap();
    for (const Value& child : value.children()) {
        if (listsResources) keepWordsOf(child.key());
        if (child.key() == "driver" || (value.key() == "labels" && describesHardware(child.key())))
            keepWordsOf(child.text());
        if (value.key() == "devices" && value.isList()) keepWordsOf(child["name"].text());
        keepWordsOfHardware(child);
    }
}

void Redactor::visit(Value& value, const Rewrite& rewrite, bool isLabelValue) {
    if (value.type() == Value::Type::String) {
        if (isPublicName(value.text()) || (!isLabelValue && isEnumValue(value.text()))) return;
        Value renamed = Value::string(rewrite(value.text(), value.key() == "message"));
        Value holder = Value::map();
        value = std::move(holder.set(value.key(), std::move(renamed)));
        return;
    }
    const bool holdsLabels = value.isMap() && isOneOf(value.key(), kLabelMaps);
    for (Value& child : std::exchange(value.children(), {})) {
        const bool isLabel = holdsLabels && child.type() == Value::Type::String;
        // A scheduler's configuration names only its plugins.
        if (isLabel || !(isOneOf(child.key(), kLeftAlone) || child.key().ends_with(".conf")))
            visit(child, rewrite, isLabel || isOneOf(child.key(), "value values") || (value.isList() && isLabelValue));
        std::string key = isLabel && !isPublicName(child.key()) ? rewrite(child.key(), false) : child.key();
        value.addMember(std::move(key), std::move(child), 0);
    }
}

void Redactor::study(Value& object) {
    dropUnrenamable(object);
    keepWordsOfHardware(object);
    visit(object, [this](std::string_view text, bool isProse) {
        if (!isProse)
            forEachPiece(text, [this](std::string_view piece, bool isWord) {
                if (isWord && !m_names.contains(piece)) m_names.emplace(piece, "");
            });
        return std::string(text);
    });
}

void Redactor::assignNames() {
    constexpr std::size_t kLetters = 26;
    std::erase_if(m_names, [this](const auto& entry) {
        return m_kept.contains(entry.first) || isOneOf(entry.first, kVocabulary);
    });
    std::size_t width = 2, rank = 0;
    for (std::size_t room = kLetters * kLetters; room < m_names.size(); room *= kLetters) ++width;
    for (auto& [word, name] : m_names) {
        name.assign(width + 1, 'x');
        for (std::size_t place = width, rest = rank++; place > 0; --place, rest /= kLetters)
            name[place] = static_cast<char>('a' + rest % kLetters);
    }
    m_areAssigned = true;
}

void Redactor::redact(Value& object) {
    if (!m_areAssigned) assignNames();
    visit(object, [this](std::string_view text, bool) {
        std::string renamed;
        forEachPiece(text, [&](std::string_view piece, bool isWord) {
            const auto name = isWord ? m_names.find(piece) : m_names.end();
            renamed += name == m_names.end() ? piece : std::string_view(name->second);
        });
        return renamed;
    });
}

} // namespace stowage::live
