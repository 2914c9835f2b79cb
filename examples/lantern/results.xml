<?xml version="1.0" encoding="utf-8"?>
<test-run result="Passed" total="3" passed="3">
  <test-suite type="TestFixture" fullname="Lantern.Tests.OptionalPackages.DecalSkillsLiveTests" result="Passed">
    <test-case fullname="Lantern.Tests.OptionalPackages.DecalSkillsLiveTests.ListsWhatItPainted" result="Passed" />
    <test-suite type="ParameterizedMethod" result="Passed">
      <test-case fullname="Lantern.Tests.OptionalPackages.DecalSkillsLiveTests.Paints(1)" result="Passed" />
      <test-case fullname="Lantern.Tests.OptionalPackages.DecalSkillsLiveTests.Paints(8)" result="Passed" />
    </test-suite>
  </test-suite>
</test-run>
