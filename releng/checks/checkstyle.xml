<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN" "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- Rules that find faults. Layout is the formatter's job; literal numbers and bit tricks are welcome. -->
<module name="Checker">
  <property name="charset" value="UTF-8"/>
  <module name="FileLength"><property name="max" value="600"/></module>
  <module name="SuppressionSingleFilter">
    <property name="id" value="api"/>
    <property name="files" value="^(?!.*io\.rankline\.(model|analysis).src.main)"/>
  </module>
  <module name="TreeWalker">
    <module name="AvoidStarImport"/>
    <module name="RedundantImport"/>
    <module name="UnusedImports"/>
    <module name="UnusedLocalVariable"/>

    <module name="CovariantEquals"/>
    <module name="EqualsHashCode"/>
    <module name="StringLiteralEquality"/>
    <module name="DefaultComesLast"/>
    <module name="FallThrough"/>
    <module name="EmptyStatement"/>
    <module name="EmptyCatchBlock"/>
    <module name="NeedBraces"/>
    <module name="NoFinalizer"/>
    <module name="SimplifyBooleanExpression"/>
    <module name="SimplifyBooleanReturn"/>
    <module name="UpperEll"/>
    <module name="ArrayTypeStyle"/>
    <module name="ModifierOrder"/>
    <module name="OneTopLevelClass"/>
    <module name="OuterTypeFilename"/>
    <module name="InvalidJavadocPosition"/>
    <module name="MissingJavadocType"><property name="id" value="api"/></module>
    <module name="MissingJavadocMethod"><property name="id" value="api"/></module>
    <module name="MethodLength"><property name="max" value="120"/></module>

    <module name="PackageName"/>
    <module name="TypeName"/>
    <module name="MethodName"/>
    <module name="MemberName"/>
    <module name="ParameterName"/>
    <module name="LocalVariableName"/>
    <module name="ConstantName"/>

    <module name="TodoComment"><property name="format" value="\b(T[O]DO|F[I]XME)\b"/></module>
    <module name="IllegalImport">
      <property name="illegalPkgs" value="org.eclipse.core.internal"/>
      <property name="illegalClasses" value="org.junit.Ignore,
          org.eclipse.tracecompass.tmf.core.model.timegraph.IElementResolver,
          org.eclipse.tracecompass.tmf.core.model.timegraph.IPropertyCollection"/>
    </module>
    <module name="RegexpSinglelineJava">
      <property name="format" value="\.printStackTrace\(\)"/>
      <property name="message" value="Report the cause in words; users never see a stack trace."/>
    </module>
  </module>
</module>
