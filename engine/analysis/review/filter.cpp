#include "engine/analysis/review/filter.hpp"

#include "engine/core/text.hpp"

#include <algorithm>

#include <fmt/ranges.h>

namespace stowage::analysis::review {
namespace {

Result<api::Requirement> parseLabel(std::string_view term) {
    const std::size_t sign = term.find_first_of("!=");
    const Name key(term.substr(0, sign)), value(term.substr(std::min(term.find_first_not_of("!=", sign), term.size())));
    if (key.empty()) return failure(fmt::format("\"{}\" names no label", term));
    const bool isNegated = term[sign] == '!';
    if (value.empty()) return api::Requirement{key, isNegated ? api::Operator::DoesNotExist : api::Operator::Exists};
    return api::Requirement{key, isNegated ? api::Operator::NotIn : api::Operator::In, {value}};
}

} // namespace

Result<State> parseState(std::string_view name) {
    for (std::size_t i = 0; i < std::size(kStateNames); ++i)
        if (sameLetters(name, kStateNames[i])) return static_cast<State>(i);
    return failure(fmt::format("there is no state \"{}\"; there are {}", name, fmt::join(kStateNames, ", ")));
}

Result<Filter> Filter::parse(std::string_view text) {
    std::string terms(text);
    std::ranges::replace_if(
        terms, [](char c) { return c == ',' || c == '\t' || c == '\n' || c == '\r'; }, ' ');
    Filter filter;
    for (const std::string_view term : split(terms, ' ')) {
        const std::string_view rest = term.substr(term.find(':') + 1);
        if (term.starts_with("tenant:") || term.starts_with("ns:")) {
            filter.tenant = Name(rest);
        } else if (term.starts_with("state:")) {
            const Result<State> state = parseState(rest);
            if (!state) return failure(state.error());
            filter.state = *state;
        } else if (term.find('=') != std::string_view::npos) {
            const Result<api::Requirement> label = parseLabel(term);
            if (!label) return failure(label.error());
            filter.labels.requirements.push_back(*label);
        } else {
            std::string& word = filter.words.emplace_back(term);
            std::ranges::transform(word, word.begin(), lower);
        }
    }
    return filter;
}

bool Filter::acceptsName(Name name, const api::Labels& own) const {
    const std::string_view text = name.view();
    const auto isInName = [text](const std::string& word) {
        return std::search(text.begin(), text.end(), word.begin(), word.end(),
                           [](char a, char b) { return lower(a) == b; }) != text.end();
    };
    return std::ranges::all_of(words, isInName) && labels.matches(own);
}

bool Filter::acceptsAnyOf(std::initializer_list<std::optional<State>> states) const {
    return !state || std::ranges::count(states, state) > 0;
}

} // namespace stowage::analysis::review
