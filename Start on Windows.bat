@echo off
rem Double-click this file to start Table Marshal.
title Table Marshal
setlocal

rem Use the first Python that suits.
set chosen=py -3
%chosen% "%~dp0scripts\environment.py" >nul 2>&1
if %errorlevel% == 0 goto found
set chosen=python
%chosen% "%~dp0scripts\environment.py" >nul 2>&1
if %errorlevel% == 0 goto found
echo Table Marshal needs Python 3.11 or newer, and cannot use a 32-bit or ARM64 one.
echo Install the "Windows installer (64-bit)" from https://www.python.org/downloads/windows/
echo in place of any such Python, and start again.
goto failed

:found
echo Keep this window open while you play. To stop, press Ctrl-C.
%chosen% "%~dp0scripts\start.py" %*
if %errorlevel% == 0 exit /b 0

:failed
rem Keep the window open, so that the message can be read.
pause
exit /b 1
