#pragma once

#include <QObject>

#include <map>
#include <memory>

namespace rankline::test {

using Factory = std::unique_ptr<QObject> (*)();

/// The test classes of this program, by the path of their file.
inline std::map<QString, Factory>& registry()
{
    static std::map<QString, Factory> tests;
    return tests;
}

template <class Test>
bool registerTest(const char* file)
{
    return registry()
        .emplace(QString::fromUtf8(file), []() -> std::unique_ptr<QObject> { return std::make_unique<Test>(); })
        .second;
}

} // namespace rankline::test

#define RANKLINE_TEST(Class) const bool Class##Registered = rankline::test::registerTest<Class>(__FILE__);
