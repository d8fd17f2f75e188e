@echo off
rem Rankline on Windows: "rankline open [TRACE...]" starts the workbench, and all else is a command.
setlocal
set "HERE=%~dp0"
set TRACES=
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
if "%~1"=="open" goto open
"%JAVA%" -XX:+UseSerialGC %RANKLINE_JAVA_OPTS% -cp "%HERE%lib\*" io.rankline.cli.Main %*
exit /b

:open
shift
if "%~1"=="" goto workbench
set "TRACE=%~1"
if not "%TRACE:~0,6%"=="ssh://" set "TRACE=%~f1"
set TRACES=%TRACES% "--trace=%TRACE%"
goto open

:workbench
pushd "%HERE%workbench\plugins"
for %%J in (org.eclipse.equinox.launcher_*.jar) do set "LAUNCHER=%HERE%workbench\plugins\%%J"
popd
"%JAVA%" "@%HERE%lib\workbench.options" %RANKLINE_JAVA_OPTS% -jar "%LAUNCHER%" -nosplash -data "%APPDATA%\rankline\workspace" %TRACES%
