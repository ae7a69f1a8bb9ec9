#include "engine/analysis/compare/setting.hpp"

#include "engine/manifest/edits/edits.hpp"
#include "engine/manifest/syntax/parsers.hpp"

#include <algorithm>

namespace stowage::analysis {

using manifest::Document;

manifest::Read<Document> withSetting(Document document, const std::string& setting) {
    const auto fault = [&setting](std::string_view what) {
        return manifest::fault(fmt::format("\"{}\": {}", setting, what));
    };
    const std::size_t sign = setting.find('=');
    if (sign == std::string::npos || setting.find_first_not_of('.') >= sign)
        return fault("a setting is FIELD=VALUE, such as autoscaler.model=Karpenter");
    if (setting.starts_with("until=")) return fault("both sides are on one clock, which --until stops");
    manifest::Value value;
    const auto errors = manifest::parseYaml(
        setting.substr(sign + 1), [&value](manifest::Value read, std::string_view) { value = std::move(read); });
    if (!errors.empty()) return fault(errors.front().message);
    const auto noticesOf = [](const Document& of) {
        return of.scenarioManifest() ? of.scenarioManifest()->notices : Notices();
    };
    const Notices former = noticesOf(document);
    auto edited = manifest::withScenarioField(std::move(document), setting.substr(0, sign), std::move(value));
    if (!edited) return fault(edited.error().front().message);
    // In a file an unknown field gets a notice. Here it would leave two sides that are the same.
    for (const Notice& notice : noticesOf(*edited))
        if (std::ranges::count(former, notice.message, &Notice::message) == 0) return fault(notice.message);
    return edited;
}

} // namespace stowage::analysis
