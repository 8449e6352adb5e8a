@echo off
rem Runs Lagoa from this checkout, building it first if a source file is newer than the last build.
setlocal
set "CHECKOUT=%~dp0"
set "BUILT=%CHECKOUT%lagoa-cli\target\lagoa"

if not exist "%BUILT%\conf\build" goto build
powershell -NoProfile -Command "Set-Location -LiteralPath $env:CHECKOUT; $built = (Get-Item lagoa-cli\target\lagoa\conf\build).LastWriteTime; exit [int][bool](@(Get-Item pom.xml, lagoa-*\pom.xml) + @(Get-Item launcher, lagoa-*\src\main | Get-ChildItem -Recurse) | Where-Object LastWriteTime -gt $built)" <nul && goto run

:build
echo Building Lagoa. The first time, Maven downloads its libraries. 1>&2
rem A resident process holds the old jars open.
if exist "%BUILT%\conf\build" call "%BUILT%\bin\lagoa.cmd" stop >nul 2>&1
if exist "%BUILT%" rmdir /s /q "%BUILT%"
pushd "%CHECKOUT%"
call mvn -B -q -Dquick -Dmaven.test.skip -Plaunch package 1>&2
set "RESULT=%ERRORLEVEL%"
popd
if not "%RESULT%"=="0" (
  echo Error: Lagoa did not build. It needs a JDK 17 or later and Maven. 1>&2
  exit /b 1
)
copy /b "%BUILT%\conf\build"+,, "%BUILT%\conf\build" >nul

:run
"%BUILT%\bin\lagoa.cmd" %*
