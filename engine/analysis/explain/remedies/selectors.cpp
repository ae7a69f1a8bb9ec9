#include "engine/analysis/explain/remedies/remedies.hpp"
#include "engine/core/text.hpp"

#include <algorithm>

namespace stowage::analysis::remedies {
namespace {

constexpr std::size_t kMostCorrections = 2;

/// Whether it picks some device, and fails on none.
bool serves(const cel::Selector& selector, const std::vector<const api::Device*>& devices) {
    bool picks = false;
    for (const api::Device* device : devices) {
        const Result<bool> answer = selector.matches(device->facts);
        if (!answer) return false;
        picks |= *answer;
    }
    return picks;
}

/// Every name and text that a selector could sensibly mention.
std::vector<Name> vocabularyOf(const std::vector<const api::Device*>& devices) {
    std::set<Name> words;
    for (const api::Device* device : devices) {
        words.insert(device->facts.driver);
        for (const cel::Capacity& capacity : device->facts.capacities)
            words.insert({capacity.name.domain, capacity.name.id});
        for (const cel::Attribute& attribute : device->facts.attributes) {
            words.insert({attribute.name.domain, attribute.name.id});
            for (const cel::AttributeValue& value : attribute.values)
                if (const Name* text = std::get_if<Name>(&value)) words.insert(*text);
        }
    }
    return {words.begin(), words.end()};
}

/// Its quoted texts, and the names that follow a dot.
std::vector<std::string_view> wordsIn(std::string_view expression) {
    std::vector<std::string_view> words;
    for (std::size_t at = 0; at < expression.size(); ++at) {
        const char first = expression[at];
        std::size_t end = at + 1;
        if (first == '"' || first == '\'')
            end = std::min(expression.find(first, end), expression.size());
        else if (first == '.')
            while (end < expression.size() &&
                   (std::isalnum(static_cast<unsigned char>(expression[end])) || expression[end] == '_'))
                ++end;
        else
            continue;
        if (end > at + 1) words.push_back(expression.substr(at + 1, end - at - 1));
        at = first == '.' ? end - 1 : end;
    }
    return words;
}

/// The word that was meant: one that is spelt nearly so, or that holds it, as `NVIDIA H100 80GB HBM3` holds `h100`.
Name meantWord(std::string_view word, const std::vector<Name>& vocabulary) {
    if (std::ranges::count(vocabulary, Name(word)) > 0) return {};
    const std::string wanted = lowered(word);
    for (const Name candidate : vocabulary)
        if (word.size() > 2 && lowered(candidate.view()).find(wanted) != std::string::npos) return candidate;
    return nearestName(Name(word), vocabulary);
}

} // namespace

void mendSelector(Situation& situation, const api::ObjectKey& key, const cel::Selector& selector,
                  const std::vector<const api::Device*>& devices) {
    if (devices.empty() || serves(selector, devices)) return;
    const std::string& written = selector.expression();
    std::vector<std::pair<std::string, std::string>> candidates;
    const std::vector<Name> vocabulary = vocabularyOf(devices);
    for (const std::string_view word : wordsIn(written))
        if (const Name meant = meantWord(word, vocabulary); !meant.empty())
            candidates.emplace_back(replaced(written, word, meant.view()),
                                    fmt::format("correct {} to {} in", word, meant));
    // One that reads an attribute which some devices lack stops the scheduler, unless it asks first.
    std::set<std::string> guards;
    for (const api::Device* device : devices) {
        if (!selector.matches(device->facts).value_or(false)) continue;
        for (const cel::Attribute& attribute : device->facts.attributes)
            if (written.find(attribute.name.id.view()) != std::string::npos)
                guards.insert(
                    fmt::format(R"("{}" in device.attributes["{}"])", attribute.name.id, attribute.name.domain));
        guards.insert(fmt::format("device.driver == \"{}\"", device->facts.driver));
    }
    for (const std::string& guard : guards)
        candidates.emplace_back(fmt::format("{} && ({})", guard, written), fmt::format("test {} first in", guard));

    std::size_t corrections = 0;
    for (const auto& [expression, verb] : candidates) {
        const auto compiled = cel::Selector::compile(expression);
        if (corrections == kMostCorrections || !compiled || !serves(**compiled, devices)) continue;
        ++corrections;
        situation.propose(editing(FixKind::Correct,
                                  fmt::format("{} the selector of the {} {}", verb, key.kind, key.name), {key},
                                  replacing("expression", Name(written), Name(expression))));
    }
    if (corrections > 0 || key.kind == "DeviceClass") return;
    situation.propose(editing(FixKind::Shrink,
                              fmt::format("drop the selector {} from the {} {}, as no device within reach meets it",
                                          written, key.kind, key.name),
                              {key}, [written](Value& object) {
                                  forEachMap(object, [&written](Value& map) {
                                      eraseItems(map, "selectors", [&written](const Value& each) {
                                          return each["cel"]["expression"].text() == written;
                                      });
                                  });
                              }));
}

} // namespace stowage::analysis::remedies
