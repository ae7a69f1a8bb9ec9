#include "engine/api/devices.hpp"

#include <algorithm>

namespace stowage::api {

cel::QualifiedName qualify(std::string_view written, Name driver) {
    const std::size_t slash = written.find('/');
    if (slash == std::string_view::npos) return {driver, Name(written)};
    return {Name(written.substr(0, slash)), Name(written.substr(slash + 1))};
}

const cel::Attribute* Device::attribute(cel::QualifiedName attributeName) const {
    const auto found = std::ranges::find(facts.attributes, attributeName, &cel::Attribute::name);
    return found == facts.attributes.end() ? nullptr : &*found;
}

bool allMatch(const std::vector<SelectorPtr>& selectors, const Device& device) {
    return std::ranges::all_of(
        selectors, [&](const SelectorPtr& selector) { return selector->matches(device.facts).value_or(false); });
}

} // namespace stowage::api
