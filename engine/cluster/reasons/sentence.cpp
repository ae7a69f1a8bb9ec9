#include "engine/cluster/reasons/sentence.hpp"

#include "engine/cluster/amounts.hpp"

#include <algorithm>
#include <set>

namespace stowage::cluster {

Sentence::Sentence(std::string_view pattern, const std::vector<Part>& blanks) {
    for (std::size_t next = 0, open = 0; (open = pattern.find('{')) != std::string_view::npos;) {
        const bool isNumbered = pattern[open + 1] != '}';
        parts.emplace_back(pattern.substr(0, open));
        parts.push_back(blanks.at(isNumbered ? static_cast<std::size_t>(pattern[open + 1] - '0') : next++));
        pattern.remove_prefix(open + (isNumbered ? 3 : 2));
    }
    parts.emplace_back(pattern);
}

Sentence& Sentence::operator+=(const Sentence& next) {
    parts.insert(parts.end(), next.parts.begin(), next.parts.end());
    return *this;
}

std::string Sentence::text() const {
    std::string whole;
    for (const Part& part : parts) whole += part.text;
    return whole;
}

std::string Sentence::pattern() const {
    std::string whole;
    for (const Part& part : parts) (whole += part.kind == Part::Kind::Words ? part.text : "") += '\0';
    return whole;
}

std::string spanning(const std::vector<const Sentence*>& sentences) {
    using Kind = Sentence::Part::Kind;
    std::string whole;
    for (std::size_t i = 0; i < sentences.front()->parts.size(); ++i) {
        const Sentence::Part *least = &sentences.front()->parts[i], *most = least;
        std::set<std::string_view> variants;
        for (const Sentence* sentence : sentences) {
            const Sentence::Part& part = sentence->parts[i];
            variants.insert(part.text);
            if (part.amount < least->amount) least = &part;
            if (part.amount > most->amount) most = &part;
        }
        whole += variants.size() > 1 && least->kind == Kind::Amount   ? fmt::format("{} to {}", least->text, most->text)
                 : variants.size() > 1 && least->kind == Kind::Server ? fmt::format("{} servers", variants.size())
                                                                      : most->text;
    }
    return whole;
}

Sentence::Part amountPart(Name resource, std::int64_t amount) {
    return {Sentence::Part::Kind::Amount, describeAmount(resource, amount), static_cast<double>(amount)};
}

} // namespace stowage::cluster
