package example;

import org.junit.platform.suite.api.IncludeTags;
import org.junit.platform.suite.api.SelectClasses;
import org.junit.platform.suite.api.Suite;

@Suite
@SelectClasses({ReleaseGateTest.class, JupiterGateTest.class})
@IncludeTags("nightly")
class NightlySuite {}
