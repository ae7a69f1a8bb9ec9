#include "views/forms/spelling.hpp"

#include "engine/core/text.hpp"
#include "views/theme/text.hpp"

#include <QRegularExpression>

namespace stowage::views {

using manifest::Value;

std::string spelling::textOf(const Value& value) {
    return value.text();
}

Value spelling::readWord(const std::string& text) {
    return Value::string(text);
}

Value spelling::readNumber(const std::string& text) {
    static const QRegularExpression kNumeral("^-?(0|[1-9][0-9]*)([.][0-9]+)?$");
    return kNumeral.match(qstr(text)).hasMatch() ? Value(Value::Type::Number, text) : Value::string(text);
}

Value spelling::readQuantity(const std::string& text) {
    const std::optional<std::int64_t> whole = parseInteger(text);
    return whole ? Value::number(*whole) : Value::string(text);
}

QStringList spelling::itemsOf(const std::string& text) {
    static const QRegularExpression kSeparator("[,\\s]+");
    return qstr(text).split(kSeparator, Qt::SkipEmptyParts);
}

Value spelling::readNames(const std::string& text) {
    Value names = Value::list();
    for (const QString& name : itemsOf(text)) names.append(Value::string(name.toStdString()));
    return names;
}

} // namespace stowage::views
