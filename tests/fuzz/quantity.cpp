#include "engine/core/quantity.hpp"

#include "engine/core/time.hpp"
#include "tests/fuzz/target.hpp"

void fuzz(std::string_view input) {
    using namespace stowage;
    if (const Result<Quantity> quantity = Quantity::parse(input)) {
        demand(Quantity::parse(quantity->toString()) == *quantity, "the canonical spelling reads back");
        demand((quantity->units() > 0) == (quantity->sign() > 0) && (quantity->millis() < 0) == (quantity->sign() < 0),
               "rounding keeps the sign");
        demand((*quantity + *quantity).sign() == quantity->sign(), "a sum does not wrap");
    }
    if (const Result<Duration> duration = parseDuration(input))
        demand(parseDuration(formatDuration(*duration)) == *duration, "a duration reads back");
    if (const Result<std::int64_t> time = parseTimestamp(input); !time)
        demand(!time.error().empty(), "a refusal says why");
}
